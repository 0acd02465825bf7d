// Text that is changed in place, character for character, however many layers of quoting stand around it.

export interface Surface {
  /** As it was before any change. */
  readonly text: string;
  set(index: number, code: number): void;
}

const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const ESCAPE = /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))/gs;
/** A line break that a terminal or a transport put into a long line. */
const WRAP = /(?<=[^\n]{39}[^}\r\n])\r?\n(?![\r\n]|data:|event:)/g;

export function editable(text: string): Surface & { result(): string } {
  const units = new Uint16Array(text.length);
  for (let index = 0; index < text.length; index++) units[index] = text.charCodeAt(index);
  return {
    text,
    set(index, code): void {
      units[index] = code;
    },
    result: () => new TextDecoder('utf-16le', { ignoreBOM: true }).decode(units),
  };
}

/** A class, because a capture has a slice for each word, and a closure for each would double the memory. */
class Slice implements Surface {
  constructor(
    readonly text: string,
    private readonly parent: Surface,
    private readonly start: number,
  ) {}

  set(index: number, code: number): void {
    this.parent.set(this.start + index, code);
  }
}

export const sliceOf = (parent: Surface, start: number, end: number): Surface =>
  new Slice(parent.text.slice(start, end), parent, start);

/** The text with each match replaced by at most one character, and where each character came from. */
function reduced(text: string, pattern: RegExp, replace: (match: RegExpExecArray) => string): [string, Uint32Array] {
  const origins = new Uint32Array(text.length);
  let result = '';
  let from = 0;
  const copyUpTo = (end: number): void => {
    for (let at = from; at <= end; at++) origins[result.length + at - from] = at;
    result += text.slice(from, end);
  };
  for (const match of text.matchAll(pattern)) {
    copyUpTo(match.index);
    result += replace(match);
    from = match.index + match[0].length;
  }
  copyUpTo(text.length);
  return [result, origins];
}

/** A byte of Python's `b'\xe4\xb8\xad'`, in a character of the same length. */
const maskedByte = (byte: number): number => (byte < 0xc0 ? 0x97 : byte < 0xe0 ? 0xc3 : byte < 0xf0 ? 0xe2 : 0xf0);

/** The value of a string literal. A character that was written as an escape stays one. */
export function decodedSurface(parent: Surface): Surface {
  if (!parent.text.includes('\\')) return parent;
  const [text, origins] = reduced(parent.text, ESCAPE, ([, unit, byte, other = '']) =>
    (unit ?? byte) ? String.fromCharCode(Number.parseInt(unit ?? byte ?? '', 16)) : (ESCAPED[other] ?? other),
  );
  return {
    text,
    set(index, code): void {
      const origin = origins[index] as number;
      if (parent.text[origin] !== '\\') {
        parent.set(origin, code);
        return;
      }
      const written = parent.text.slice(origin, origin + 6);
      const width = /^\\u[\da-fA-F]{4}/.test(written) ? 4 : /^\\x[\da-fA-F]{2}/.test(written) ? 2 : 0;
      const value = width === 2 && code > 0x7f ? maskedByte(text.charCodeAt(index)) : code;
      const digits = value.toString(16).padStart(width, '0');
      for (let at = 0; at < width; at++) parent.set(origin + 2 + at, digits.charCodeAt(at));
    },
  };
}

export function unwrapped(parent: Surface): Surface {
  const [text, origins] = reduced(parent.text, WRAP, () => '');
  return { text, set: (index, code) => parent.set(origins[index] as number, code) };
}
