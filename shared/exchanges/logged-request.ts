import { dequal } from 'dequal/lite';
import type { Range } from '../base/finding';
import { type CorrelationIds, NO_IDS } from '../capture/correlation';
import { logTemplateOf, timeOf } from '../capture/log-context';
import type { CapturedValue } from '../capture/types';
import { conversationOf, isModelUrl, requestBodyOf } from '../protocols/model-calls';
import type { Digester, ExchangeRequest } from './exchange';

/** The logging statement that wrote a URL, such as `Sending HTTP Request POST`. */
export const statementOf = (url: string, logContext: string): string =>
  logTemplateOf(logContext.split(url, 1)[0] ?? '');

/** A request while it is put together from the log lines that mention it. */
export class LoggedRequest<Digest> implements ExchangeRequest<Digest> {
  ids: CorrelationIds = NO_IDS;
  url: string | undefined;
  hasModelUrl = false;
  range: Range | undefined;
  digest: Digest | undefined;
  time: number | undefined;
  private body: CapturedValue | undefined;
  private bodyStatement = '';
  private urlStatements: string[] = [];

  get hasBody(): boolean {
    return this.range !== undefined;
  }

  /** The length of the body, for as long as it is kept. */
  get size(): number {
    return this.body?.json.length ?? 0;
  }

  setUrl(url: string, logContext: string, ids: CorrelationIds): void {
    this.url = url;
    this.hasModelUrl = isModelUrl(url);
    this.urlStatements.push(statementOf(url, logContext));
    this.addLine(logContext, ids);
  }

  /** The URL may be another request's, unless that is the given one too. */
  keepUrlOnlyIf(url: string | undefined): void {
    if (this.url === url) return;
    this.url = undefined;
    this.hasModelUrl = false;
  }

  setBody(body: CapturedValue, ids: CorrelationIds): void {
    this.body = body;
    this.bodyStatement = logTemplateOf(body.logContext);
    this.range = body.range;
    this.addLine(body.logContext, ids);
  }

  /** httpx logs `Sending HTTP Request: POST url` and then `HTTP Request: POST url`. One statement twice is two calls. */
  isMentionedAgain(url: string, statement: string): boolean {
    return this.url === url && !this.urlStatements.includes(statement);
  }

  /** Whether a body is this one logged again: by a second handler, or by both an application and its SDK. */
  isLoggedAgain(other: CapturedValue, statement: string): boolean {
    const { body } = this;
    if (!body) return false;
    if (body.logContext === other.logContext) return body.json === other.json;
    return (
      this.bodyStatement !== statement &&
      requestBodyOf(body.value).model === requestBodyOf(other.value).model &&
      dequal(conversationOf(body.value), conversationOf(other.value))
    );
  }

  /** Whether nothing that a response could be checked against differs, as with a retry. */
  isSameAs(other: LoggedRequest<Digest>): boolean {
    return this.body !== undefined && this.url === other.url && this.body.json === other.body?.json;
  }

  /** Frees the body. With a digester, its digest is kept. */
  release(digester?: Digester<Digest>, hasFailed = false): void {
    if (this.body && digester) this.digest = digester(this.body, this.url, hasFailed);
    this.body = undefined;
    this.urlStatements = [];
  }

  private addLine(logContext: string, ids: CorrelationIds): void {
    if (ids.size > 0) this.ids = new Map([...this.ids, ...ids]);
    this.time ??= timeOf(logContext);
  }
}
