// Replaces letters and digits with others of the same size in UTF-8, so that offsets and chunk borders stay true.
import { THINK_MARKERS } from '../../responses/accumulate/think-markers';
import { TOOL_MARKUP } from '../../responses/diagnostics/tool-calls';
import type { Surface } from './surface';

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
      String.raw`\\(?:u([\da-fA-F]{1,4})|[\\/"bfnrt])`,
      '```json|data:[a-z]+/[\\w.+-]{1,40};base64,',
    ].join('|'),
    'g',
  );

function standIn(code: number, random: number | undefined): number {
  const pick = (usual: number, first: number, count: number): number =>
    random === undefined ? usual : first + (random % count);
  if (code >= 0x30 && code <= 0x39) return pick(0x31, 0x31, 9);
  if (code < 0x80) return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a ? pick(0x78, 0x61, 26) : code;
  if (KEPT_CHARACTER.test(String.fromCharCode(code))) return code;
  if (code < 0x800) return pick(0xd7, 0x430, 32);
  if (code >= 0xd800 && code < 0xe000) return code < 0xdc00 ? 0xd835 : pick(0xdc65, 0xdc1a, 26);
  return pick(0x25a0, 0x3041, 80);
}

export class Masker {
  /** Thrown away afterwards, so there is no key with which the text could be read again. */
  private readonly randoms = Uint8Array.from({ length: 1 << 16 }, () => Math.random() * 256);

  /** @param isKept Tells by its index whether a character stays. */
  mask({ text, set }: Surface, style: MaskStyle, isKept?: (index: number) => boolean): void {
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      hash = Math.imul(hash ^ code, 0x01000193);
      const random = style === 'distinct' ? this.randoms[(hash ^ (hash >>> 16)) & 0xffff] : undefined;
      const masked = standIn(code, random);
      if (masked !== code && !isKept?.(index)) set(index, masked);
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
}
