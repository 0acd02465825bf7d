// The seam between a file with a structure and the calls in it. A container knows the file, never a wire protocol.
import type { Range } from '../../base/finding';
import type { Fields } from '../../base/json';
import type { Usage } from '../../protocols/normalized-response';
import type { Body, RecordPart } from './records/record-part';
import type { Unread } from './unread';

/** A format that keeps calls as records: the entries of a HAR file, the lines of a transcript, the spans of a trace. */
export interface Container {
  /** As users know it. */
  name: string;
  /** Whether an object is one of its records. It is asked about every unknown object of a log, so it must be cheap. */
  recognize(value: Fields): boolean;
  /** A record that is too plain to be recognized alone. It counts after another record of this container. */
  continues?(value: Fields): boolean;
  /** The keys that lead from the root of a JSON document to its records, through any lists: `log.entries`. */
  paths?: readonly string[];
  /** Lets a whole file be read record by record, without the log reader. */
  file?: FileLayout;
  /** Each record is a whole HTTP call, so one that is truncated can still be read as far as it goes. */
  isHttp?: boolean;
  createReader(sink: CallSink): (record: RecordPart) => void;
}

/** The ways in which a file starts in each syntax, without white space. */
export interface FileLayout {
  json?: readonly string[];
  yaml?: readonly string[];
  lines?: readonly string[];
  /** With `lines`: a line that does not match is never parsed. */
  relevantLine?: RegExp;
}

/** What a file says about a call, besides its request and its reply. */
export interface CallDetails {
  /** Where the response stands, or should. */
  range: Range;
  /** The same for each copy of a call, in any file. Unset where the format never repeats one. */
  key?: string | undefined;
  /** It may hold credentials, so it is never shown. */
  url?: string | undefined;
  method?: string | undefined;
  status?: number | undefined;
  /** Only the response headers that explain a call, such as `retry-after`, in lower case. They are never shown. */
  headers?: Readonly<Record<string, string>> | undefined;
  /** The provider's id of the request. */
  requestId?: string | undefined;
  /** The times are in milliseconds since 1970. */
  startedAt?: number | undefined;
  firstByteAt?: number | undefined;
  endedAt?: number | undefined;
  /** The session, thread or trace. */
  conversation?: string | undefined;
  /** The subagent that made the call. */
  agent?: string | undefined;
  /** What started that subagent: the id of a tool call, or of another conversation. */
  parent?: string | undefined;
  /** It was billed at the rates of a batch. */
  isBatch?: boolean | undefined;
}

export type Header = readonly [name: string, value: string];

/** What only a recording of ours says about a call. */
export interface RecordingDetails {
  /** All headers of the response, which have no credential in them. */
  headers: Header[];
  borders: { size: number; time: number }[];
  ending: string;
  wait: number;
}

export interface HttpCall extends CallDetails {
  request: Body | undefined;
  body: Body | undefined;
  /** Why the connection failed, such as `net::ERR_ABORTED`. */
  interruption?: string | undefined;
  /** The file holds all of a browser's traffic, most of which is something else. */
  isBrowserTraffic?: boolean;
  /** A function, as only a replay needs them. */
  recording?: (() => RecordingDetails) | undefined;
}

export interface RecordedCall {
  type: 'call';
  id: string;
  name: string;
  arguments: string;
  /** Names the call in fragments that have no id. */
  index?: number | undefined;
  /** These are the whole arguments, which count only if no fragment came before. */
  isRestated?: boolean;
}

export type RecordedOutput =
  | { type: 'text' | 'reasoning' | 'refusal'; text: string }
  | RecordedCall
  | { type: 'provider_tool' | 'unknown'; name: string; native: unknown };

/** What a file says about a reply in its own words. Where the provider's own events said it before, they win. */
export interface ReplyFacts {
  id?: unknown;
  model?: unknown;
  output?: readonly RecordedOutput[] | undefined;
  /** The output goes on from where the last one stopped, as the chunks of a stream do. */
  isFragment?: boolean;
  /** The index of the choice that the output and the finish reason belong to. */
  choice?: number;
  finishReason?: string | undefined;
  usage?: { [Key in keyof Usage]?: number | undefined } | undefined;
  /** A message, or an error in any of the usual shapes. */
  error?: unknown;
  /** Why the output is not in the file. */
  omission?: Unread | undefined;
}

/** Takes a reply that is spread over records. */
export interface ReplyRecorder {
  /** The container may fill it in as it learns more. */
  readonly call: CallDetails;
  identify(id: unknown, model: unknown): void;
  /** Reads a body or an event of the reply's protocol. `value` replaces what stands in the file. */
  event(part: RecordPart, value?: Fields): void;
  /** @param part It is shown as an event, so it must hold no header and no request. */
  add(part: RecordPart, facts: ReplyFacts): void;
  /** The reply is whole. More may still be added. */
  finish(): void;
  /** Nothing more will be added. */
  close(): void;
}

export interface CallSink {
  /** False when only token counts are wanted, so that a container may leave the output out. */
  readonly wantsOutput: boolean;
  http(call: HttpCall): void;
  /** @param adapter The protocol of the reply's events, if it has any. */
  begin(call: CallDetails, adapter?: string, request?: Body): ReplyRecorder;
  /** The protocol of a value that is a provider's whole body. */
  adapterOf(value: Fields): string | undefined;
  unread(reason: Unread, call: CallDetails): void;
  /** Reads text that a program printed, as a log. */
  log(pieces: readonly Body[]): void;
  /** For a container that holds records back until the input ends. */
  onEnd(action: () => void): void;
}
