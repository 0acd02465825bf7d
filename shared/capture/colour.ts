import { rangeOfLine } from './lines';
import type { Line } from './types';

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with ESC.
const COLOUR = /\x1b\[[\d;?]*[A-Za-z]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above.
const PARTIAL_COLOUR = /\x1b(?:\[[\d;]*)?$/;

export const hasColour = (text: string): boolean => text.includes('\x1b');
export const endsInsideColour = (text: string): boolean => PARTIAL_COLOUR.test(text.slice(-12));

export function withoutColour(line: Line): Line {
  return {
    ...line,
    text: line.text.replace(COLOUR, ''),
    origin: line.origin ?? { range: rangeOfLine(line), logContext: '' },
  };
}
