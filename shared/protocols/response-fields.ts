import { type Fields, isFields, numberOf, textOf } from '../base/json';
import { parseWithinLimit } from '../base/json-errors';
import type { Attachment, TextWriter } from './response-protocol';

/** The keys inside these are the model's or the user's own. */
const OPAQUE_KEYS = new Set(['args', 'arguments', 'input', 'parameters', 'response']);

const MAX_COUNTS = 64;

/** Gives an SDK's object the keys of the wire, and drops the fields that the SDK filled with null. */
export function withWireKeys<T>(value: T, convertKey: (key: string) => string): T {
  if (Array.isArray(value)) return value.map((item) => withWireKeys(item, convertKey)) as T;
  if (!isFields(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(
    members.map(([key, member]) => [convertKey(key), OPAQUE_KEYS.has(key) ? member : withWireKeys(member, convertKey)]),
  ) as T;
}

/** The sum of the counts that are given, or nothing if none is. */
export function sumOf(...counts: unknown[]): number | undefined {
  const given = counts.map(numberOf).filter((count) => count !== undefined);
  return given.length > 0 ? given.reduce((sum, count) => sum + count) : undefined;
}

/** Later token counts replace earlier ones, but an unset one erases nothing. */
export function mergedCounts(earlier: Fields, later: Fields): Fields {
  // No host has so many, and copying them at every event would take quadratic time.
  if (Object.keys(earlier).length > MAX_COUNTS) return later;
  const merged = { ...earlier, ...later };
  for (const key in later) {
    if (later[key] || (later[key] === 0 && !earlier[key])) continue;
    if (Object.hasOwn(earlier, key)) merged[key] = earlier[key];
    else delete merged[key];
  }
  return merged;
}

export function citation(native: Fields, source: Fields = native): Attachment {
  const title = textOf(source.title ?? source.document_title ?? source.filename ?? source.name);
  const url = textOf(source.url ?? source.uri);
  const text = textOf(native.cited_text ?? native.text ?? source.content);
  return { type: 'citation', ...(title && { title }), ...(url && { url }), ...(text && { text }), native };
}

export const REDACTED: Attachment = { type: 'reasoning', text: '', redacted: true };

/** Streamed arguments as the object that a protocol wants back. Broken ones stay text, and are never completed. */
export function inputOf({ text }: TextWriter, whenEmpty: unknown = {}): unknown {
  return text.trim() === '' ? whenEmpty : (parseWithinLimit(text) ?? text);
}
