// Recognizes a call to a model, in any protocol, by its URL or by its body.
import type { Fields } from '../base/json';
import { endpointAt, PROTOCOLS } from './registry';

/** The debug log of a Python SDK shows the body in two parts, which the SDK then merges. */
export const DEBUG_LOG = { body: 'json_data', extras: 'extra_json' };

const DEFINITIONS = Object.values(PROTOCOLS);
const PROMPT_KEYS = [...new Set(DEFINITIONS.flatMap(({ promptKey }) => promptKey ?? []))];
const TURN_LIST_KEYS = [...new Set(DEFINITIONS.map(({ request }) => request.conversation.key))].filter(
  (key) => !PROMPT_KEYS.includes(key),
);

/** A log may put punctuation right after the URL: `(POST https://host/api/chat),`. */
export const isModelUrl = (url: string): boolean =>
  DEFINITIONS.some(({ otherUrls }) => otherUrls?.test(url)) ||
  endpointAt(url.replace(/[.,;:)\]]{1,4}$/, '')) !== undefined;

/** Endpoints that take a model and its input, but give no reply. */
const SIDE_PATH =
  /count[-_]?tokens|input_tokens|tokenize|embed|moderations|rerank|cachedContents|\/(?:images|audio|videos|batches)\b|:predict/i;

export const isSideUrl = (url: string): boolean => SIDE_PATH.test(url.replace(/^\w+:\/\/[^/]*|\?.*/gs, ''));

export const requestBodyOf = (value: Fields): Fields => (value[DEBUG_LOG.body] ?? value) as Fields;

/** The turns or the prompt of a request. Undefined if the value is not a request. */
export function conversationOf(value: Fields): unknown {
  const body = requestBodyOf(value);
  for (const key of TURN_LIST_KEYS) if (Array.isArray(body[key])) return body[key];
  if (typeof body.model !== 'string') return undefined;
  return PROMPT_KEYS.map((key) => body[key]).find((prompt) => prompt !== undefined && prompt !== null);
}

export const isRequest = (value: Fields): boolean => conversationOf(value) !== undefined;
