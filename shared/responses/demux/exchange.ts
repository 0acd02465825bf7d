import { dequal } from 'dequal/lite';
import { conversationOf } from '../../analysis/captured-request';
import { withoutCredentials } from '../../base/credentials';
import type { Range } from '../../base/finding';
import { spanning } from '../../base/finding';
import { statusIn } from '../../capture/http';
import { rangeOfLine } from '../../capture/lines';
import { sharedPrefixLength } from '../../capture/log-context';
import type { Frame, HttpHead, Line } from '../../capture/types';
import type { Failure } from '../errors/provider-errors';

/** What a capture shows of the request before a response. It never reaches a result. */
export interface CapturedRequest {
  url?: string | undefined;
  frame?: Frame;
  /** Another request was still unanswered, so the response may be that one's. */
  isOneOfSeveral?: boolean;
}

const MODEL_URL =
  /\/(?:completions|responses|v1\/messages|converse|invoke|v[12]\/chat|api\/(?:chat|generate))\b|[gG]enerateContent|[rR]awPredict/;
const HTML_TITLE = /<(title|h1)[^<>]{0,200}>\s*([^<>]{1,200})<\//i;
/** A tag, a header, a command, or a remark of curl. */
const NOT_PROSE = /^[<>*$%#{}`]|^(?!error)[\w-]+: |\bcurl\b|^[\da-f]+$/i;
/** What follows an empty body or a prompt is the user's next command. */
const END_OF_BODY = /^content-length: 0$|^(?:\S+@\S+|PS |[A-Z]:\\|[$❯➜] |export )/i;
const MAX_BODY_TEXT = 300;

/** What is known of an HTTP exchange whose response has not begun: its request, its status, a body that is no JSON. */
export class Exchange {
  request: CapturedRequest | undefined;
  head: HttpHead | undefined;
  private isInBody = false;
  private isPastBody = false;
  private title = '';
  private firstLine = '';
  private last: Range | undefined;

  /** Whether the next value is the body under a status line, not merely a later line of the log. */
  get expectsBody(): boolean {
    const { head, request } = this;
    if (!head) return false;
    if (head.isArchived) return this.concernsModel;
    return this.hasFailed || (this.isInBody && !this.firstLine && (!request?.url || this.concernsModel));
  }

  get hasBody(): boolean {
    return this.head?.prefix !== undefined;
  }

  /** An archive, or the log of an HTTP client, tells of other traffic too. */
  get isUnrelated(): boolean {
    const { head, request } = this;
    return (
      head !== undefined && (head.isArchived || (!this.hasBody && request?.url !== undefined)) && !this.concernsModel
    );
  }

  private get hasFailed(): boolean {
    return (this.head?.status ?? 0) >= 400;
  }

  private get concernsModel(): boolean {
    return this.request?.frame !== undefined || MODEL_URL.test(this.request?.url ?? '');
  }

  setUrl(url: string): void {
    // A log names other URLs too, and an SDK's own line may give only the base.
    const isBetter = MODEL_URL.test(url) || !MODEL_URL.test(this.request?.url ?? '');
    if (isBetter) this.request = { ...this.request, url };
  }

  setRequest(frame: Frame): void {
    const { frame: earlier, isOneOfSeveral } = this.request ?? {};
    const isAnother = earlier && !dequal(conversationOf(earlier.value), conversationOf(frame.value));
    this.request = { ...this.request, frame, isOneOfSeveral: isOneOfSeveral || isAnother };
  }

  /** @param isInBody No headers follow, as when the caller gives the status. */
  setHead(head: HttpHead, isInBody = head.isArchived === true): void {
    this.head = head;
    this.isInBody = isInBody;
    this.isPastBody = false;
    this.title = '';
    this.firstLine = '';
    this.last = undefined;
  }

  readText(line: Line): void {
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

  statusFor(label: string): number | undefined {
    return (
      (label === '' ? undefined : statusIn(label)) ??
      (this.isUnrelated && this.hasFailed ? undefined : this.head?.status)
    );
  }

  /** The error of a failing status under which no JSON came. */
  get failure(): Failure | undefined {
    const { head } = this;
    if (!head || !this.hasFailed || this.isUnrelated) return undefined;

    const statusText = `HTTP ${head.status} ${head.reason}`.trim();
    const message = withoutCredentials(this.title || this.firstLine) || statusText;
    return {
      error: { message, status: head.status },
      range: head.isArchived ? head.range : spanning(head.range, this.last ?? head.range),
    };
  }
}
