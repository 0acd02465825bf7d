import { latin1toString } from '@exodus/bytes/single-byte.js';
import { decodeValidUtf8, encodeUtf8, fromByteString } from '../base/bytes';
import { unescaped } from '../base/escapes';
import { closingQuote, parseJson } from '../base/json';
import { bytesOf } from './strings';

/** A string literal that stands in a line of a log, outside any value. */
export interface Quoted {
  /** The offsets of its text, without the quotes. */
  start: number;
  end: number;
  data: string | Uint8Array;
}

const SHELL_DATA_OPTION = /(?:^|\s)(?:-d|--data[\w-]*|--json)[ =]?$/;

/** Servers such as nginx escape each byte of a character. */
const ESCAPED_UTF8 = /\\x[c-f][\da-f]\\x[89ab]/i;
const YAML_KEY = /^\s*(?:- )?[\w-]+: $/;

/** The end of a CSV field or a YAML string, in which a quote is doubled. */
function endOfDoubling(text: string, from: number, quote = '"'): number {
  let at = text.indexOf(quote, from);
  while (at >= 0 && text[at + 1] === quote) at = text.indexOf(quote, at + 2);
  return at < 0 ? text.length : at;
}

function isCsvField(line: string, at: number, close: number): boolean {
  if (line[close + 1] === '"' && (close > at + 1 || line[close + 2] === '"')) return true;
  return line[at - 1] === ',' && /^[\w"]/.test(line) && /^,?$/.test(line.charAt(endOfDoubling(line, at + 1) + 1));
}

/** Whether a text stops inside a literal that holds a capture: bytes, a quoted event, or escaped JSON. */
export function endsInsideQuoted(text: string): boolean {
  const opener = /\bb(['"])|(?<=^|[\s=:(])(')(?=data:|event:|\{")|\{\\(")|"/g;
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const quote = match[1] ?? match[2] ?? match[3];
    const close = closingQuote(text, opener.lastIndex, quote ?? '"');
    if (close < 0) return quote !== undefined || text.includes('{\\"', match.index);
    opener.lastIndex = close + 1;
  }
  return false;
}

/** Whether a logger put quotes around JSON without escaping it, so that its backslashes are the JSON's own. */
function isQuotedWithoutEscapes(raw: string, text: string): boolean {
  const isJson = (candidate: string): boolean => parseJson(candidate.slice(candidate.indexOf('{'))) !== undefined;
  return raw !== text && raw.endsWith('}') && raw.includes('{"') && !isJson(text) && isJson(raw);
}

/** A wire log shows each read between quotes after an arrow, and spells other bytes than ASCII as `[\n]` or `[0xc3]`. */
function readWire(line: string, at: number, close: number): Quoted | undefined {
  const end = line.length - 1;
  if (!/^(?:<<|>>) "$/.test(line.slice(at - 3, at + 1)) || line[end] !== '"' || end === at) return undefined;
  // An ordinary string after an arrow has its quotes escaped.
  if (close === end && line.includes('{\\"', at) && !line.endsWith(']"')) return undefined;
  const latin1 = latin1toString(encodeUtf8(line.slice(at + 1, end)));
  const text = latin1.replace(/\[(?:(\\[rn])|0x([\da-f]{1,2}))\]/g, (_, control, hex) =>
    control ? unescaped(control) : String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return { start: at + 1, end, data: fromByteString(text) };
}

/** Reads the string whose quote is at `at`. Gives nothing for an apostrophe or a stray quote. */
export function readQuoted(line: string, at: number): Quoted | undefined {
  const quote = line.charAt(at);
  const start = at + 1;
  const isBytes = line[at - 1] === 'b';
  // Between a shell's single quotes, text stands as it is.
  if (quote === "'" && SHELL_DATA_OPTION.test(line.slice(Math.max(at - 20, 0), at))) return undefined;
  if (quote === '`' && (line[start] === '`' || line[at - 1] === '`')) return undefined;
  const close = closingQuote(line, start, quote);
  const wire = readWire(line, at, close);
  if (wire) return wire;
  const isYaml =
    quote === "'" && close > at && line[close + 1] === quote && at < 200 && YAML_KEY.test(line.slice(0, at));
  if (isYaml || (quote === '"' && isCsvField(line, at, close))) {
    const end = endOfDoubling(line, start, quote);
    return { start, end, data: line.slice(start, end).replaceAll(quote + quote, quote) };
  }
  // A log may be cut inside a string, but only its `b` tells such a string from a stray quote.
  if (close < 0 ? !isBytes : /\w/.test(line.charAt(close + 1))) return undefined;
  const end = close < 0 ? line.length : close;
  const raw = line.slice(start, end);
  if (isBytes) return { start, end, data: bytesOf(raw) };
  const bytes = ESCAPED_UTF8.test(raw) ? bytesOf(raw) : undefined;
  const data = (bytes && decodeValidUtf8(bytes)) ?? unescaped(raw);
  return isQuotedWithoutEscapes(raw, data) ? undefined : { start, end, data };
}

/** Reads escaped text from `start` on, whose opening quote was not copied. */
export function readEscaped(line: string, start: number): Quoted {
  const close = closingQuote(line, start, '"');
  const end = close < 0 ? line.length : close;
  return { start, end, data: unescaped(line.slice(start, end)) };
}
