import type { Position, Range } from '../base/finding';
import type { Fields } from '../base/json';
import type { Unread } from './containers/unread';

/** Where embedded text stands in the input, and what the log said around it. */
export interface LogOrigin {
  range: Range;
  logContext: string;
}

export interface Line {
  text: string;
  number: number;
  /** Where the text starts in its line: not 0 when the start of the line was passed on earlier. */
  column: number;
  /** Set when the text does not stand in the input as it is, as it was escaped, encoded or coloured. */
  origin: LogOrigin | undefined;
  /** No line break followed, so the next line may go on in the middle of a token. */
  isOpenEnded: boolean;
}

/** A change that was needed to read a value, such as taking `“id”` for `"id"`. */
export type Repair = 'typographic-quotes' | 'joined-lines' | 'elided';

/** Gives the range in the input of a stretch of text. */
export type Locator = (start: number, end: number) => Range;

/** One object found in a capture. */
export interface CapturedValue {
  value: Fields;
  /** The value as JSON text, with its numbers digit for digit. */
  json: string;
  /** What `json` was parsed to, if `value` was made from that and shares its members. */
  source?: unknown;
  range: Range;
  /** Places a stretch of `json`. Unset where that stands on one line as it is, or cannot be traced. */
  locate?: Locator;
  /** The log prefixes and record fields around it. They may hold credentials, so a log context is never shown. */
  logContext: string;
  /** It stood in an SSE `data:` field or in an array. */
  isStreamed: boolean;
  /** The SSE event name. */
  name?: string | undefined;
  /** The SSE event id, if it is a number. */
  eventId?: number | undefined;
  repairs?: readonly Repair[] | undefined;
  /** The paths of the values that its printer left out, as in `[Object]`. */
  collapsed?: readonly string[] | undefined;
  /** It stood inside a value that was offered before. */
  isNested?: boolean;
  /** Set when the value broke off: the offset in `json` from which the text is ours, and only closes brackets. */
  cutAt?: number | undefined;
}

export interface Damage {
  /** `headless`: the end of a value whose start is missing. */
  kind: 'broken' | 'headless' | 'too-deep' | 'too-large';
  range: Range;
  logContext: string;
  isStreamed: boolean;
  /** It stops inside a string in double quotes, as JSON that a logger shortened does. */
  endsInString?: boolean;
  /** What could be read before the break. */
  partialValue?: CapturedValue;
}

/** The head of an HTTP response. */
export interface HttpHead {
  status: number;
  reason: string;
  range: Range;
  /** The text before the status line, which a log repeats before the body. Unset if the line is only a logger's remark. */
  prefix?: string;
  logContext: string;
}

/** Receives what a capture holds, in the order of the input. */
export interface CaptureSink {
  /** Whether `value` would take it. Has no effect. */
  wants(value: Fields): boolean;
  /** Says whether it took the value. One that it leaves is searched for further values. */
  value(captured: CapturedValue): boolean;
  /** Says whether it took the damage. If not, the partial value is searched for values. */
  damage(damage: Damage): boolean;
  /** The `[DONE]` that ends some event streams. */
  done(origin: LogOrigin, isStreamed: boolean): void;
  /** A URL that a request went to. It may hold credentials, so it is never shown. */
  url(url: string, logContext: string): void;
  head(head: HttpHead): void;
  /** What follows, up to `endEntry`, is inside one log record. Entries may be nested. */
  beginEntry(): void;
  endEntry(): void;
  /** Something that may be a response, and cannot be read. */
  unread(reason: Unread, range: Range): void;
  /** A line that holds no value, with the SSE event name before it. */
  text(line: Line, eventName?: string): void;
}

export interface Capture {
  push(chunk: string | Uint8Array, origin?: LogOrigin): void;
  /** Reads a last line that lacks only its line break. More input may follow. */
  settle(): void;
  end(): void;
}

/** Where the text of an input goes. */
export interface LogInput {
  push(text: string): void;
  /** The text that comes next stands here, as something else has read what came before. */
  moveTo(position: Position): void;
}

/** Takes the text that is not for the log reader, and passes on the rest. */
export interface TextFilter {
  push(text: string): void;
  settle(): void;
  end(): void;
}

export interface ByteSink {
  unread(reason: Unread): void;
  text(text: string): void;
  /** A message of an AWS event stream as JSON text, or `undefined` for a damaged one. Its range counts bytes. */
  message(json: string | undefined, range: Range): void;
}

export interface Decoder {
  push(bytes: Uint8Array): void;
  end(): void;
}
