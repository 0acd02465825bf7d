import { decodeValidUtf8, encodeBase64, fromByteString } from '../base/bytes';
import { MAY_NOT_BE_JSON, unescaped } from '../base/escapes';
import { closingQuote, isEscaped } from '../base/json';

/** How a string literal began. */
export interface StringOpening {
  /** `"`, `'`, a backtick, `"""`, or `“` for any typographic quote. */
  quote: string;
  isBytes: boolean;
}

// Text may hold typographic quotes of its own, so one closes a string only where the syntax can go on after it.
const TYPOGRAPHIC_KEY_END = /[“”"](?=\s*:)/g;
const TYPOGRAPHIC_VALUE_END = /[“”"](?=\s*(?:$|[}\]]\s*(?:$|[,}\]]|data:|event:)|,\s*(?:$|[“”"{[])))/g;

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
export function stringAsJson(raw: string, { quote, isBytes }: StringOpening): string {
  if (isBytes) {
    const bytes = bytesOf(raw);
    return JSON.stringify(decodeValidUtf8(bytes) ?? encodeBase64(bytes));
  }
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
