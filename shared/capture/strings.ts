import { decodeValidUtf8, encodeBase64, fromByteString } from '../base/bytes';
import { MAY_NOT_BE_JSON, unescaped } from '../base/escapes';
import { closingQuote, isEscaped } from '../base/json';

export interface StringKind {
  /** `"`, `'`, a backtick, `"""`, or `“` for any typographic quote. */
  quote: string;
  isBytes: boolean;
}

/** How a string literal begins: its quote, with Python's `b` or `u` before it. */
export interface StringOpening extends StringKind {
  length: number;
}

export const JSON_OPENING: StringOpening = { quote: '"', isBytes: false, length: 1 };

// Text may hold typographic quotes of its own, so one closes a string only where the syntax can go on after it.
const TYPOGRAPHIC_KEY_END = /[“”"](?=\s*:)/g;
const TYPOGRAPHIC_VALUE_END = /[“”"](?=\s*(?:$|[}\]]\s*(?:$|[,}\]]|data:|event:)|,\s*(?:$|[“”"{[])))/g;

export function openingAt(text: string, at: number): StringOpening | undefined {
  const first = text[at];
  const start = first === 'b' || first === 'u' ? at + 1 : at;
  const quote = quoteAt(text, start);
  return quote ? { quote, isBytes: first === 'b', length: start - at + quote.length } : undefined;
}

function quoteAt(text: string, at: number): string | undefined {
  const mark = text[at];
  if (mark === '"') return text[at + 1] === '"' && text[at + 2] === '"' ? '"""' : mark;
  if (mark === "'" || mark === '`') return mark;
  return mark === '“' || mark === '”' ? '“' : undefined;
}

/** Whether JSON and every printer spell this text as it is. */
function isPlain(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x20 || code === 0x22 || code === 0x5c) return false;
  }
  return true;
}

export const quoted = (text: string): string => (isPlain(text) ? `"${text}"` : JSON.stringify(text));

export const bytesOf = (raw: string): Uint8Array => fromByteString(unescaped(raw));

/** The offset of the quote that ends a string whose text starts at `from`, or -1. */
export function endOfString(text: string, from: number, quote: string, isKey: boolean): number {
  if (quote !== '“') return closingQuote(text, from, quote);
  const pattern = isKey ? TYPOGRAPHIC_KEY_END : TYPOGRAPHIC_VALUE_END;
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (!isEscaped(text, from, match.index)) return match.index;
  }
  return -1;
}

/** The JSON literal for the text between the quotes of a string. */
export function stringAsJson(raw: string, { quote, isBytes }: StringKind): string {
  if (isBytes) {
    const bytes = bytesOf(raw);
    return JSON.stringify(decodeValidUtf8(bytes) ?? encodeBase64(bytes));
  }
  if (isPlain(raw)) return `"${raw}"`;
  // The Google SDK prints text of several lines as it is, and escapes only the quotes that would end it.
  if (quote === '"""') return JSON.stringify(raw.replaceAll('\\"\\"\\"', '"""'));
  if (quote !== '"') return JSON.stringify(unescaped(raw));
  // A shell command spells an apostrophe inside single quotes as '\''.
  return MAY_NOT_BE_JSON.test(raw) ? JSON.stringify(unescaped(raw.replaceAll("'\\''", "'"))) : `"${raw}"`;
}

/** Drops an incomplete escape, such as `\u00`, from the end of a truncated string. */
export function withoutPartialEscape(raw: string): string {
  const partial = /\\(?:u[\da-f]{0,3}|x[\da-f]?)$/i.exec(raw.slice(-5))?.[0].length ?? 0;
  return partial > 0 && !isEscaped(raw, 0, raw.length - partial) ? raw.slice(0, -partial) : raw;
}
