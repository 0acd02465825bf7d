// Replaces letters and digits with others of the same size in UTF-8, so that offsets and chunk borders stay true.
import { THINK_MARKERS } from '../../responses/accumulate/think-markers';
import { TOOL_MARKUP } from '../../responses/diagnostics/tool-calls';
import type { Surface } from './surface';
import { DATA_URL_START } from './vocabulary';

/**
 * - `uniform` writes `xxx`. Fragments still add up to their snapshot, but different ones may become equal.
 * - `distinct` writes random letters. Equal texts and equal starts stay equal, and others stay different.
 */
export type MaskStyle = 'uniform' | 'distinct';

const KEPT_CHARACTER = /[\s“”‘’…\ufffd]/;
/** A key, a short string or a number in JSON text. */
const JSON_SCALAR = /(?<=[{:,[]\s{0,40}")[^"\\\n]{1,80}(?=")|(?<=[:,[] ?-?)[\d.]{1,20}(?=\s{0,40}[,}\]])/g;
const literally = (text: string): string => text.replace(/[|[\]]/g, '\\$&');

/** What a diagnosis reads inside a text: think tags, tool markup, and the syntax of JSON, fences and data URLs. */
const syntaxPattern = (): RegExp =>
  new RegExp(
    [
      ...THINK_MARKERS.flatMap(({ open, close }) => [open, close]).map(literally),
      TOOL_MARKUP.source,
      String.raw`(?<=[:,[]\s{0,40})(?:true|false|null)(?=\s{0,40}[,}\]])|(?<=[:,[] ?-?[\d.]{1,30})[eE](?=[+-]?\d{1,3}[\s,}\]])`,
      // A literal that a cut left incomplete, and arguments that are only `null`.
      String.raw`(?<=[:,[] ?)(?:t(?:r(?:ue?)?)?|f(?:a(?:l(?:se?)?)?)?|n(?:u(?:ll?)?)?)(?=$|\{)|(?<=^|\}|null)null(?=$|\{|null)`,
      String.raw`\\(?:u([\da-fA-F]{1,4})|[\\/"bfnrt])`,
      // JSON mode needs the word in the prompt.
      'json|JSON|Json',
      DATA_URL_START,
    ].join('|'),
    'g',
  );

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const DIGITS = '1234567890';

/** For each ASCII character, the one that replaces it. */
function tableOf(replace: (alphabet: string) => string): Uint8Array {
  const table = new Uint8Array(0x80).map((_, code) => code);
  for (const alphabet of [LETTERS, DIGITS]) {
    const replacements = replace(alphabet);
    for (let index = 0; index < alphabet.length; index++)
      table[alphabet.charCodeAt(index)] = replacements.charCodeAt(index);
  }
  return table;
}

const filled = (alphabet: string): string => (alphabet === DIGITS ? '1' : 'x').repeat(alphabet.length);

const shuffled = (alphabet: string): string =>
  [...alphabet]
    .map((character) => ({ character, order: Math.random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ character }) => character)
    .join('');

function wideStandIn(code: number, random: number | undefined): number {
  const pick = (usual: number, first: number, count: number): number =>
    random === undefined ? usual : first + (random % count);
  if (KEPT_CHARACTER.test(String.fromCharCode(code))) return code;
  if (code < 0x800) return pick(0xd7, 0x430, 32);
  if (code >= 0xd800 && code < 0xe000) return code < 0xdc00 ? 0xd835 : pick(0xdc65, 0xdc1a, 26);
  return pick(0x25a0, 0x4e00, 256);
}

/** Its random tables are thrown away afterwards, so there is no key with which the text could be read again. */
export class Masker {
  private readonly uniform = tableOf(filled);
  private readonly tables = Array.from({ length: 256 }, () => tableOf(shuffled));
  private readonly randoms = new Uint8Array(1 << 16).map(() => Math.random() * 256);

  /** @param isKept Tells by its index whether a character stays. */
  mask(surface: Surface, style: MaskStyle, isKept?: (index: number) => boolean): void {
    const { text } = surface;
    const isDistinct = style === 'distinct';
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      // All that came before chooses the table, so two texts differ from the same character on as they did.
      const table = (isDistinct && this.tables[this.randomFor(hash)]) || this.uniform;
      hash = Math.imul(hash ^ code, 0x01000193);
      let masked = table[code] ?? wideStandIn(code, isDistinct ? this.randomFor(hash) : undefined);
      // A number in JSON cannot start with a zero.
      if (masked === 0x30 && !/\w/.test(text.charAt(index - 1)))
        masked = table[0x30] === 0x30 ? 0x31 : (table[0x30] as number);
      if (masked !== code && !isKept?.(index)) surface.set(index, masked);
    }
  }

  /** Masks the values of one key. A stream may cut a tag or an escape anywhere, so they are searched as one text. */
  maskFragments(fragments: readonly Surface[], style: MaskStyle, isPublic: (scalar: string) => boolean): void {
    const whole = fragments.map(({ text }) => text).join('');
    const [kept, hex] = [1, 2];
    const marks = new Uint8Array(whole.length);
    for (const { 0: syntax, 1: digits = '', index } of whole.matchAll(syntaxPattern())) {
      const end = index + syntax.length;
      marks.fill(kept, index, end).fill(hex, end - digits.length, end);
    }
    for (const { 0: scalar, index } of whole.matchAll(JSON_SCALAR))
      if (isPublic(scalar)) marks.fill(kept, index, index + scalar.length);
    let offset = 0;
    for (const fragment of fragments) {
      const own = marks.subarray(offset, offset + fragment.text.length);
      this.mask(fragment, style, (index) => own[index] !== 0);
      for (let at = own.indexOf(hex); at >= 0; at = own.indexOf(hex, at + 1)) fragment.set(at, 0x31);
      offset += own.length;
    }
  }

  private randomFor(hash: number): number {
    return this.randoms[(hash ^ (hash >>> 16)) & 0xffff] as number;
  }
}
