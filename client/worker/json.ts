import { createScanner } from 'jsonc-parser';
import { jsonErrorOffset } from '../../shared/ide';
import type { JsonView } from '../views';
import { excerptOf, LINE_LENGTH, shortened } from './excerpt';

/** The most characters of one JSON text that the panel colours. The rest opens in an editor. */
const JSON_LENGTH = 40_000;

const opens = (token: string): boolean => token === '{' || token === '[';
const closes = (token: string): boolean => token === '}' || token === ']';

/**
 * Changes only the white space between tokens, so that numbers keep every digit and strings their escapes. It stops
 * soon after `maxLength`, which jsonc-parser's formatter cannot: deep nesting would make gigabytes of indentation.
 */
export function indent(text: string, maxLength = Infinity): string {
  const scanner = createScanner(text, true);
  let indented = '';
  let previous = '';
  let depth = 0;
  while (scanner.getPosition() < text.length && indented.length <= maxLength) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (closes(token)) depth = Math.max(0, depth - 1);
    const breaksLine = opens(previous) ? !closes(token) : previous === ',' || closes(token);
    indented += breaksLine ? `\n${'  '.repeat(depth)}${token}` : previous === ':' ? ` ${token}` : token;
    if (opens(token)) depth++;
    previous = token;
  }
  return indented;
}

/** Where the text `mayBeProse`, as a custom tool's input may, what is not JSON is shown as it is, with no error. */
export function jsonView(text: string, mayBeProse = false): JsonView {
  const offset = jsonErrorOffset(text);
  if (offset !== undefined && mayBeProse) return { ...excerptOf(text, JSON_LENGTH), isProse: true };
  const valid = text.slice(0, offset);
  const shown = excerptOf(indent(valid, JSON_LENGTH), JSON_LENGTH);
  if (offset === undefined) return shown;
  const before = shown.isClipped ? valid.slice(-LINE_LENGTH) : '';
  return { ...shown, syntaxError: { offset, before, after: shortened(text.slice(offset), JSON_LENGTH) } };
}
