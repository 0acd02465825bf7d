import { printParseErrorCode, visit } from 'jsonc-parser';
import { isTooDeep, parseJson } from './json';

/** The offset at which a text stops being JSON: its length if it merely ends early. Nothing if it is JSON. */
export function jsonErrorOffset(text: string): number | undefined {
  if (parseJson(text) !== undefined) return undefined;
  let offset: number | undefined;
  const stop = new Error();
  try {
    const onError = (code: number, at: number, length: number): void => {
      const name = printParseErrorCode(code);
      const isLastToken = at + length >= text.trimEnd().length;
      const isBegun =
        /^(?:Unexpected|InvalidUnicode)/.test(name) || (name === 'InvalidSymbol' && isStartOfWord(text.slice(at)));
      offset = length === 0 || (isLastToken && isBegun) ? text.length : at;
      throw stop;
    };
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Either our own stop, or nesting too deep for the parser.
  }
  return offset ?? text.length;
}

const isStartOfWord = (text: string): boolean => ['true', 'false', 'null', '-'].some((word) => word.startsWith(text));

/** Parses a model's text. Nesting past the limit counts as no JSON. */
export function parseWithinLimit(text: string): unknown {
  const value = parseJson(text);
  return isTooDeep(value) ? undefined : value;
}
