const STATUS_LINE = /\bHTTP\/[123](?:\.[01])? ([1-5]\d\d)\b ?([A-Za-z][A-Za-z '-]{0,40})?/;
const STATUS_REMARK = /\b(?:failed|succeeded) with status ([1-5]\d\d)\b/;
const STATUS_FIELD =
  /(?:status(?:[_ ]?code)?|http[_ ]?(?:code|error)?|error code|response|Error|Exception)["']?(?: ?[=:] ?| \[?)["']?([1-5]\d\d)(?![\w.:-])/i;
const ABSOLUTE_URL = /\bhttps?:\/\/[^\s"'`<>\\]+/;
const URL_CUE = /\b(?:curl|POST|post|url|uri|URL)\b|^\s*(?:--url\s+)?["']?https?:/;
const REQUEST_LINE = /\bPOST (\/\S*) HTTP\//;
const POST = /\b(?:post|curl)\b/i;
/** With a status after it, the line is from an access log, which is written later. */
const POSTED_PATH = /\bPOST (\/[^\s"']*)(?![^\s"']|(?: HTTP\/[\d.]+)?"? [1-5]\d\d\b)/;
const HOST_HEADER = /\bhost: ([\w.-]+(?::\d+)?)\s*$/i;

export interface StatusLine {
  status: number;
  reason: string;
  start: number;
  end: number;
  /** A logger tells of it, so no body follows. */
  isRemark: boolean;
}

/** The status line of a response in a line of a terminal or a log. */
export function statusLineIn(text: string): StatusLine | undefined {
  const line = text.includes('HTTP/') ? STATUS_LINE.exec(text) : null;
  const match = line ?? (text.includes(' with status ') && text.includes('://') ? STATUS_REMARK.exec(text) : null);
  // An HTTP client's log also tells of the pages and files that it fetched.
  if (!match || /\b(?:GET|HEAD|OPTIONS)\b|\bget http/.test(text.slice(0, match.index))) return undefined;
  const { 0: whole, 1: status, 2: reason = '', index: start } = match;
  const isRemark = !line || /["']/.test(text.charAt(start - 1));
  return { status: Number(status), reason: reason.trim(), start, end: start + whole.length, isRemark };
}

/** The status in a log context such as `status=429` or `Error code: 400`. */
export function statusIn(logContext: string): number | undefined {
  const status = STATUS_FIELD.exec(logContext)?.[1];
  return status ? Number(status) : undefined;
}

/** Whether a line that names a URL sends a request to it. A traceback only mentions it. */
export const isPostLine = (logContext: string): boolean => POST.test(logContext);

/** The path in `POST /v1/messages`. */
export const postedPathIn = (text: string): string | undefined => POSTED_PATH.exec(text)?.[1];

/** Follows the lines of a capture, and gives the URL of each request that they tell of. */
export class UrlFinder {
  private path = '';

  find(text: string): string | undefined {
    const host = this.path && HOST_HEADER.exec(text)?.[1];
    if (host) return `https://${host}${this.path}`;
    if (!text.includes('/')) return undefined;
    this.path = REQUEST_LINE.exec(text)?.[1] ?? this.path;
    return text.includes('://') && URL_CUE.test(text) ? text.match(ABSOLUTE_URL)?.[0] : undefined;
  }
}
