import type { Finding, Range } from '../base/finding';
import type { AdapterId } from './registry';

export type FinishReason = 'stop' | 'length' | 'tool_calls' | 'content_filter' | 'error' | 'other';

export interface ToolCall {
  id: string | null;
  type: 'function';
  /** `arguments` is JSON text as sent, digit for digit, and is never completed. */
  function: { name: string; arguments: string };
  /** The namespace or toolset of the tool, where the provider groups tools. */
  namespace?: string;
}

export interface Usage {
  /** Includes cache reads and writes. */
  input_tokens?: number;
  /** Includes reasoning. */
  output_tokens?: number;
  total_tokens?: number;
  reasoning_tokens?: number;
  /** The input tokens that were read from the cache. */
  cached_input_tokens?: number;
  /** The input tokens that were written to the cache. */
  cache_write_tokens?: number;
}

export interface Cost {
  /** In US dollars. */
  total: number;
  /** `provider` is the provider's own figure. The others are estimates from the token counts. */
  source: 'provider' | 'catalog' | 'workspace';
  /** The day of the catalogue's price, as YYYY-MM-DD. */
  date?: string;
}

export interface ResponseError {
  source: 'provider' | 'input';
  message: string;
  type?: string;
  code?: string | number;
  status?: number;
}

/** One piece of a reply. Its range runs from the first event that fed it to the last. */
export type Part = {
  range: Range;
} /** `commentary` marks a progress note or a sub-agent's message, which is not part of the final answer. */ & (
  | { type: 'text'; text: string; commentary?: boolean }
  | { type: 'refusal'; text: string }
  | { type: 'reasoning'; text: string; redacted?: boolean }
  /** `break_at` is the offset in the arguments at which they stop being JSON. */
  | { type: 'tool_call'; call: ToolCall; break_at?: number }
  | { type: 'citation'; title?: string; url?: string; text?: string; native: unknown }
  | { type: 'media'; mime_type?: string; transcript?: string; native: unknown }
  /** A tool that the provider ran itself, or its result. */
  | { type: 'provider_tool'; name: string; native: unknown }
  /** A record of the provider that is not output, such as a time reminder or a compaction. */
  | { type: 'notice'; name: string; native: unknown }
  /** A block that the provider left out of the reply because it was not finished. Never run it or send it back. */
  | { type: 'incomplete'; name: string; native: unknown }
  | { type: 'unknown'; name: string; native: unknown }
);

/** A message or an item in the provider's own shape, which fits the message type of that provider's SDK. */
// biome-ignore lint/suspicious/noExplicitAny: Only `any` can be assigned to the types of SDKs that we do not depend on.
export type NativeMessage = any;

export interface Choice {
  /** The answer: text parts joined as they are, never reasoning. */
  content: string;
  reasoning: string;
  /** The calls that the client must run. */
  tool_calls: ToolCall[];
  parts: Part[];
  finish_reason: FinishReason | null;
  native_finish_reason: string | null;
  /**
   * The native assistant turn to send back, with its signatures and encrypted items. It is a list where the protocol
   * has several items in a turn. `messagesOf` gives a list for every protocol.
   */
  provider_context: NativeMessage;
  /** The answer, parsed, when it is JSON. */
  parsed?: unknown;
}

/** The first choice of a reply, and all that holds for the reply as a whole. */
export interface NormalizedResponse extends Choice {
  /** A protocol added from outside has an id of its own. */
  adapter: AdapterId | (string & {}) | null;
  dialect: string | null;
  id: string | null;
  model: string | null;
  /** False when the capture ends before the provider ended the reply. */
  is_finished: boolean;
  usage: Usage | null;
  /** `null` when the price or the token counts are not known. */
  cost: Cost | null;
  error: ResponseError | null;
  /** The HTTP status, where the capture or the caller gave one. */
  status?: number;
  further_choices: Choice[];
  findings: Finding[];
  range: Range;
  raw_response?: unknown;
}
