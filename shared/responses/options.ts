import type { Range } from '../base/finding';
import type { Protocol } from '../protocols/response-protocol';

export interface TextDelta {
  /** The index of the response in the results. */
  response: number;
  /** `reclassify`: the text reported so far turned out to be something else. */
  kind: 'text' | 'reasoning' | 'refusal' | 'arguments' | 'reclassify';
  text: string;
  /** On `arguments`: the index of the call among those that were begun. */
  call?: number;
  /** On `reclassify`: all text of the kind `from` so far is of the kind `to`. With `null` it is void, and sent anew. */
  from?: 'text' | 'reasoning' | 'refusal' | 'arguments';
  to?: 'text' | 'reasoning' | null;
}

export type EventKind = 'text' | 'reasoning' | 'tool' | 'finish' | 'usage' | 'error' | 'damaged' | 'other';

/** One event of a stream, or one whole body. It never holds a header, a URL or a log prefix. */
export interface WireEvent {
  /** The index of the response in the results. */
  response: number;
  kind: EventKind;
  /** The protocol's own name for it, such as `content_block_delta`, if it has one. */
  name?: string;
  /** The payload, as JSON text where it could be read. */
  data: string;
  range: Range;
  /** When the capture logged it, in milliseconds. Only differences have a meaning. */
  time?: number;
}

export interface ReadOptions {
  /** Reads the input as this protocol instead of detecting it. */
  adapter?: string;
  /** The HTTP status that came with the body. */
  status?: number;
  /** The HTTP headers that came with it. Only `retry-after` is read. */
  headers?: Iterable<readonly [string, string]>;
  /** A JSON Schema that the answer must meet. */
  schema?: object | boolean;
  /** Keeps the parsed body or events in `raw_response`. */
  raw?: boolean;
  onDelta?: (delta: TextDelta) => void;
  onEvent?: (event: WireEvent) => void;
  /** With `false`, text goes to `onDelta` only, and memory stays flat. */
  retain?: boolean;
  /** The prompt opened a `<think>` tag, so the text is reasoning until `</think>`. */
  startsInThinking?: boolean;
  /** Further protocols, tried before the built-in ones. */
  protocols?: readonly Protocol[];
}
