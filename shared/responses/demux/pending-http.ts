import { withoutCredentials } from '../../base/credentials';
import { type Range, spanning } from '../../base/finding';
import { type CorrelationIds, NO_IDS } from '../../capture/correlation';
import { rangeOfLine } from '../../capture/lines';
import { sharedPrefixLength } from '../../capture/log-context';
import { retryAfterIn } from '../../capture/retry-after';
import type { HttpHead, Line } from '../../capture/types';
import { isModelUrl } from '../../protocols/model-calls';
import type { Failure } from '../errors/provider-errors';

const HTML_TITLE = /<(title|h1)[^<>]{0,200}>\s*([^<>]{1,200})<\//i;
/** A tag, a header, a command, or a remark of curl. */
const NOT_PROSE = /^[<>*$%#{}`]|^(?!error)[\w-]+: |\bcurl\b|^[\da-f]+$/i;
/** What follows an empty body or a prompt is the user's next command. */
const END_OF_BODY = /^content-length: 0$|^(?:\S+@\S+|PS |[A-Z]:\\|[$❯➜] |export )/i;
const MAX_BODY_TEXT = 300;

/** What the input has shown of an HTTP call whose response has not begun: its status, and a body that is not JSON. */
export class PendingHttp {
  private knownIds = NO_IDS;
  private request: { url?: string; json?: string } | undefined;
  private progress: 'sent' | 'overlapping' | undefined;
  private statusLine: HttpHead | undefined;
  private isInBody = false;
  private isPastBody = false;
  private title = '';
  private firstLine = '';
  private last: Range | undefined;
  private retryHeader: string | undefined;

  get ids(): CorrelationIds {
    return this.knownIds;
  }

  get head(): HttpHead | undefined {
    return this.statusLine;
  }

  get url(): string | undefined {
    return this.request?.url;
  }

  get retryAfter(): string | undefined {
    return this.retryHeader;
  }

  get requestJson(): string | undefined {
    return this.request?.json;
  }

  get hasRequestBody(): boolean {
    return this.requestJson !== undefined;
  }

  /** The log says that a request went out, and does not only mention a URL. */
  get isSent(): boolean {
    return this.progress !== undefined;
  }

  /** An earlier stream went on after the request, so the two calls ran side by side. */
  get isOverlapping(): boolean {
    return this.progress === 'overlapping';
  }

  /** Whether the next value is the body under a status line, and not just a later line of the log. */
  get expectsBody(): boolean {
    const { head } = this;
    if (!head) return false;
    return this.hasFailed || (this.isInBody && !this.firstLine && (!this.url || this.isModelCall));
  }

  /** The status line is from the wire, not a logger's remark such as `HTTP Request: POST … "HTTP/1.1 200 OK"`. */
  get hasBody(): boolean {
    return this.head?.prefix !== undefined;
  }

  /** The headers have ended, so the status certainly belongs to what comes next. */
  get isAboveBody(): boolean {
    return this.isInBody;
  }

  /** The log of an HTTP client also lists calls to other services. */
  get isUnrelated(): boolean {
    const { head } = this;
    return head !== undefined && !this.hasBody && this.url !== undefined && !this.isModelCall;
  }

  private get hasFailed(): boolean {
    return (this.head?.status ?? 0) >= 400;
  }

  private get isModelCall(): boolean {
    return this.hasRequestBody || isModelUrl(this.url ?? '');
  }

  addIds(ids: CorrelationIds): void {
    if (ids.size > 0) this.knownIds = new Map([...this.knownIds, ...ids]);
  }

  setUrl(url: string): void {
    // A log names other URLs too, and an SDK may log only the base URL.
    if (isModelUrl(url) || !isModelUrl(this.url ?? '')) this.request = { ...this.request, url };
  }

  setRequestBody(json: string): void {
    this.request = { ...this.request, json };
    this.markSent();
  }

  markSent(): void {
    this.progress = 'sent';
  }

  markOverlapping(): void {
    if (this.progress) this.progress = 'overlapping';
  }

  /** The connection failed, so a request without a status will get no response. */
  interrupt(): void {
    if (this.head) return;
    this.request = undefined;
    this.progress = undefined;
  }

  /** @param isInBody No headers follow, as when the caller gives the status. */
  setHead(head: HttpHead, isInBody = false): void {
    this.statusLine = head;
    this.isInBody = isInBody;
    this.isPastBody = false;
    this.title = '';
    this.firstLine = '';
    this.last = undefined;
    this.retryHeader = undefined;
  }

  readText(line: Line): void {
    if (this.hasFailed && !this.isInBody) this.retryHeader ??= retryAfterIn(line.text);
    const prefix = this.head?.prefix;
    if (prefix === undefined) return;
    const text = line.text.slice(sharedPrefixLength(prefix, line.text)).trim();
    this.isInBody ||= text === '';
    this.isPastBody ||= END_OF_BODY.test(text.slice(0, 200).replace(/^< /, ''));
    if (!this.isInBody || this.isPastBody || text === '' || this.title) return;
    this.title = HTML_TITLE.exec(text.slice(0, 10_000))?.[2]?.trim() ?? '';
    const isFirst = !this.firstLine && !NOT_PROSE.test(text);
    if (isFirst) this.firstLine = text.slice(0, MAX_BODY_TEXT);
    if (isFirst || this.title) this.last = rangeOfLine(line);
  }

  get status(): number | undefined {
    return this.isUnrelated && this.hasFailed ? undefined : this.head?.status;
  }

  /** The error of a failing status under which no JSON came. */
  get failure(): Failure | undefined {
    const { head } = this;
    if (!head || !this.hasFailed || this.isUnrelated) return undefined;

    const statusText = `HTTP ${head.status} ${head.reason}`.trim();
    const message = withoutCredentials(this.title || this.firstLine) || statusText;
    return {
      error: { message, status: head.status },
      range: spanning(head.range, this.last ?? head.range),
    };
  }
}
