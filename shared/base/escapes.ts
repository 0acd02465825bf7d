import { parseJson } from './json';

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(?:U(?=00)|u\{)([\da-f]{1,8})\}?|([0-3][0-7]{2})|(.))/gis;
const CHARACTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', '“': '"', '”': '"' };
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string.
export const MAY_NOT_BE_JSON = /[\x00-\x1f]|\\(?:[^"\\/bfnrtu]|u(?![\da-fA-F]{4}))/;

/** Undoes the backslash escapes of JSON, JavaScript, Python and Go. An unknown escape stays as it is. */
export function unescaped(raw: string): string {
  if (!raw.includes('\\')) return raw;
  if (raw.includes('\\"')) {
    const quick = MAY_NOT_BE_JSON.test(raw) ? undefined : parseJson(`"${raw}"`);
    if (typeof quick === 'string') return quick;
  }
  return raw.replace(ESCAPE, (whole, byte?: string, unit?: string, point?: string, octal?: string, other = '') => {
    if (other) return CHARACTERS[other] ?? ('\\/"\'`'.includes(other) ? other : whole);
    const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? unit ?? point ?? '', 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}
