// Hashes of a prompt's parts, by which requests are compared after their bodies are gone.
import { type Fields, fieldsOf, isFields, textOf } from '../../base/json';
import { CACHE_MARKS } from '../../protocols/prompt-layout';

/** A model reads these as they are written, so the order of their keys counts. */
const VERBATIM_KEYS = new Set(['input', 'args', 'parameters', 'input_schema', 'inputSchema', 'parametersJsonSchema']);

/** 53 bits from two multiplicative lanes. It is quick and synchronous in any runtime, and is no cryptographic hash. */
export function hashOf(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The hash of one thing after another. */
export function chain(first: number, second: number): number {
  const low = Math.imul(first, 0x9e3779b1) + second;
  const high = Math.imul(first / 2 ** 32, 0x85ebca6b) + second / 2 ** 32 + (low >>> 13);
  return ((high >>> 0) % 2 ** 21) * 2 ** 32 + (low >>> 0);
}

/** The text of content that is one plain text block. A client writes that form to mark a string for the cache. */
export function plainTextOf(content: unknown): string | undefined {
  if (typeof content === 'string') return content;
  const { text } = Array.isArray(content) && content.length === 1 ? fieldsOf(content[0]) : fieldsOf(undefined);
  return typeof text === 'string' ? text : undefined;
}

export const isCacheMark = (block: unknown): boolean =>
  isFields(block) && Object.keys(block).every((key) => CACHE_MARKS.has(key));

/** Equal for values that give a model the same tokens. Cache marks move with each turn, so they go to `onMark`. */
export function fingerprintOf(value: unknown, onMark: (mark: Fields) => void): number {
  if (Array.isArray(value)) {
    return value.reduce((hash: number, item) => {
      const own = fingerprintOf(item, onMark);
      return isCacheMark(item) ? hash : chain(hash, own);
    }, 1);
  }
  if (!isFields(value)) return hashOf(textOf(value) || String(value));
  let sum = 0;
  for (const key in value) {
    const member = value[key];
    if (member === null || (key === 'type' && member === 'message')) continue;
    if (CACHE_MARKS.has(key)) {
      onMark(fieldsOf(member));
      continue;
    }
    const text = key === 'content' ? plainTextOf(member) : undefined;
    if (text !== undefined && Array.isArray(member)) fingerprintOf({ ...member[0], text: null }, onMark);
    const hash = VERBATIM_KEYS.has(key) ? hashOf(JSON.stringify(member) ?? '') : fingerprintOf(text ?? member, onMark);
    // A sum does not depend on the order of the keys.
    sum = (sum + (chain(hashOf(key), hash) % 2 ** 52)) % 2 ** 52;
  }
  return sum;
}
