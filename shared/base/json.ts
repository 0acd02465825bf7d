import { dequal } from 'dequal/lite';
import { MAX_NESTING } from './limits';

export type Fields = { readonly [key: string]: unknown };

const NO_FIELDS: Fields = Object.freeze({});
const NO_ITEMS: readonly unknown[] = Object.freeze([]);

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

// Anything may stand anywhere in a capture. These give the expected type, or its empty value.
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : NO_FIELDS);
export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : NO_ITEMS);
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');
export const numberOf = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** Gives `undefined` for what is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isTooDeep(value: unknown, room = MAX_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (room === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isTooDeep(item, room - 1));
  // Each record of a transcript is checked, so this makes no list of the values.
  for (const key in value) if (isTooDeep((value as Fields)[key], room - 1)) return true;
  return false;
}

/** The offset of the first `quote` from `from` on that no backslash escapes, or -1. */
export function closingQuote(text: string, from: number, quote: string): number {
  for (let at = text.indexOf(quote, from); at >= 0; at = text.indexOf(quote, at + 1)) {
    if (!isEscaped(text, from, at)) return at;
  }
  return -1;
}

export function isEscaped(text: string, from: number, at: number): boolean {
  let before = at;
  while (before > from && text.charCodeAt(before - 1) === 0x5c) before--;
  return (at - before) % 2 === 1;
}

/** An integer in JSON text that a double may round. */
export const LONG_INTEGER = /[:,[]\s?-?\d{16,}\s?[,}\]]/;

/** Whether two texts are JSON for the same value, however they spell it. */
export function isSameJson(a: string, b: string): boolean {
  const value = parseJson(a);
  return value !== undefined && !isTooDeep(value) && dequal(value, parseJson(b));
}
