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

/** The request that a response is paired with. */
export interface RequestInfo {
  /** Where its body stands in the input. */
  range?: Range;
  /** The provider's id of the request, which its support asks for. */
  id?: string;
  /** The body as JSON text, without credentials. Only with the option `requests`. */
  body?: string;
}

/** `thinking` is a thinking setting, and `schema` is that of the answer. */
export type PromptPartKind = 'tool' | 'system' | 'thinking' | 'message' | 'tool_choice' | 'schema';

/** A place where a request differs from the one before it. */
export interface PromptChange {
  part: PromptPartKind;
  /** The name of the tool. */
  name?: string;
  /** A JSON Pointer into this request. For a part that was removed, it is the nearest one, or the whole request. */
  pointer: string;
  range: Range;
}

export interface CacheUse {
  /**
   * - `hit`: the call read all that it could from the cache.
   * - `written`: there was nothing to read, and it filled the cache.
   * - `too-short`: the prompt is too short to be cached.
   * - `changed`, `expired`, `missed`: it did not read what the call before it left. With `missed`, no cause was found.
   */
  state: 'hit' | 'written' | 'too-short' | 'changed' | 'expired' | 'missed';
  /** The tokens that could have been read from the cache, and were not. */
  lost_tokens?: number;
  /** An estimate of what that cost, in US dollars. */
  lost_cost?: number;
}

/** The place of a call in its conversation. An index counts the results of the whole input from 0. */
export interface ConversationStep {
  /** The session's id if the input has one. Otherwise "#" and the number of its first response, counted from 1. */
  conversation: string;
  index: number;
  /** The index of the call that it goes on from. */
  previous?: number;
  /** A `retry` sends the same messages as the previous call. A `branch` goes on from a call that another did before. */
  relation: 'start' | 'next' | 'retry' | 'branch';
  /** The subagent that made the call. */
  agent?: string;
  /** On a subagent's first call: the index of the call that started it. */
  parent?: number;
  /** The first difference from the previous request, other than messages added at the end. */
  change?: PromptChange;
  cache?: CacheUse;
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
  request?: RequestInfo;
  /** Set when the input has the request, or names the session. */
  step?: ConversationStep;
  further_choices: Choice[];
  findings: Finding[];
  range: Range;
  raw_response?: unknown;
}
