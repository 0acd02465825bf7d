import type { Fields } from '../base/json';
import type { Message } from '../base/message';
import type { Billing } from './billing';
import type { FinishReason, Part, Usage } from './normalized-response';

/** A wire format. `normalize` has nine, and takes more through the option `protocols`. */
export interface Protocol extends ResponseProtocol {
  id: string;
}

/** The response side of a protocol. */
export interface ResponseProtocol {
  /** Says where a value stands in a response, or gives nothing if it is of another protocol. */
  recognize(value: Fields): EventClassification | undefined;
  /** Makes the reader for one response, which gets its body or each of its events. */
  createReader(reply: ReplyWriter): ProtocolReader;
  /** Our word for each of the protocol's finish reasons, in lower case. Any other is `other`. */
  finishReasons: Readonly<Record<string, FinishReason>>;
  /** Reads the token counts that the reader passed to `reply.usage`. */
  usage?(native: Fields): Usage;
  /** Reads what else those counts say about the bill. */
  billing?(native: Fields): Billing;
  /** Every stream begins with a `start` event, so one without it lacks its head. */
  hasStartEvent?: boolean;
  /** A body has the same shape as a chunk of a stream. */
  bodiesAreChunks?: boolean;
}

export interface EventClassification {
  /**
   * - `body`: a whole response.
   * - `start`: the first event of a stream.
   * - `maybe-start`: the first event if its id is new, or if the last response is finished.
   * - `output`: an event with output, which cannot belong to a stream that was closed.
   * - `other`: any other event.
   * - `filler`: an event that never begins a response, such as a ping or trailing token counts.
   */
  stage: 'body' | 'start' | 'maybe-start' | 'output' | 'other' | 'filler';
  /** The id of the response. */
  id?: string | undefined;
  /** The model, where events have no id. Streams of two models are two responses. */
  model?: string | undefined;
  /** On a `body`: some hosts send the chunks of a stream in this shape. */
  mayBeChunk?: boolean;
  /** The number of the event in its stream, which tells interleaved streams apart. */
  sequence?: number | undefined;
  /** The id of an item of the response, which does the same. */
  item?: string | undefined;
}

export interface ProtocolReader {
  /** @param eventId The number in the SSE `id:` line of the event, if it has one. */
  read(value: Fields, eventId?: number): void;
  /** The native assistant turn of a choice. */
  context?(choice: number): unknown;
}

export interface ReplyWriter {
  /** False with the option `retain: false`, when a reader should keep nothing that grows with the stream. */
  readonly retains: boolean;
  /** The first id and the last model count. What is not a string is ignored. */
  identify(id: unknown, model: unknown): void;
  choice(index?: number): ChoiceWriter;
  /** Takes back a choice that turned out to be none. */
  dropChoice(index: number): void;
  /** Replaces the token counts so far. `billing` is what the event says about the bill outside them. */
  usage(native: Fields, billing?: Billing): void;
  /** Reports a provider's error, as a message or in any of the usual shapes. */
  fail(error: unknown): void;
  /** The provider has ended the stream. */
  end(): void;
  /** Marks the response as not generated yet, with a status such as `queued`. */
  pend(status: string): void;
  /** Reports a protocol violation, or a notice of the provider, at the current event. A text is shown after the code's general message. */
  note(code: WireFault | WireNotice, detail: string | Message): void;
  /** The JSON text of an object or array of the current event, digit for digit. */
  json(value: unknown): string;
}

export type WireFault =
  | 'tool-index-irregular'
  | 'choice-index-irregular'
  | 'fragments-resent'
  | 'item-id-changed'
  | 'events-irregular'
  | 'events-missing'
  | 'snapshot-differs'
  | 'arguments-not-text'
  | 'output-after-finish'
  | 'stream-restarted';

export type WireNotice = 'approval-required' | 'model-fallback' | 'model-retiring' | 'thinking-dropped';

/** Each call of `text`, `call` or `attach` adds one part. */
export interface ChoiceWriter {
  /** @param field Names the source where a vendor may mirror the same reasoning in several fields. */
  text(kind: 'text' | 'reasoning' | 'refusal', field?: string): TextWriter;
  /** Collects fragments that are no part, such as the input of a tool that the provider runs. */
  buffer(): TextWriter;
  call(): CallWriter;
  /** Adds any other part. It is asked for when a result is made, so later events may still change it. */
  attach(describe: () => Attachment | undefined): void;
  /** Takes back the text or the call that a writer holds. */
  discard(writer: TextWriter): void;
  /** Takes back every text and call so far. */
  discardText(): void;
  /**
   * @param detail What the provider said about the reason.
   * @param meaning Our word for it, where the protocol's table does not apply.
   */
  finish(nativeReason: string, detail?: string, meaning?: FinishReason): void;
}

export interface TextWriter {
  readonly text: string;
  /** The text is part of `content`, but not of the final answer. */
  isCommentary?: boolean;
  append(fragment: string): void;
  /** Gives the whole text, as an event that closes an item does. */
  restate(text: string): void;
}

export interface CallWriter {
  id: string | null;
  name: string;
  namespace?: string;
  /** The input is free text, not JSON. */
  isFreeform: boolean;
  readonly arguments: TextWriter;
}

type WithoutRange<T> = T extends unknown ? Omit<T, 'range'> : never;
export type Attachment = WithoutRange<Part>;
