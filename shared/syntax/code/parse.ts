import type { Input, Parser, PartialParse, Tree } from '@lezer/common';
import { defineMessages } from '../../base/message';
import { checkNesting, LimitError } from '../limit-error';

const messages = defineMessages('code', {
  tooBroken: 'This was not checked, because it has too many syntax errors.',
});

// The limits count work, not time, so that a busy machine gives the same findings. Valid code uses almost none of either.
/** A step of error recovery costs as much as ten others, and `))))…` needs one for each character. */
const maxRecoverySteps = ({ length }: string): number => 50_000 + length / 100;
/** At each `x=/[` that is never closed, the tokenizer reads to the end of the line again. */
const maxLookAhead = ({ length }: string): number => 20_000_000 + length * 20;
const CHUNK_SIZE = 4096;

function countedInput(text: string, parsedUpTo: () => number): Input {
  let allowance = maxLookAhead(text);
  return {
    length: text.length,
    lineChunks: false,
    read: (from, to) => text.slice(from, to),
    chunk(from): string {
      if (from - parsedUpTo() > CHUNK_SIZE) allowance -= CHUNK_SIZE;
      if (allowance < 0) throw new LimitError(messages.tooBroken(), parsedUpTo());
      return text.slice(from, from + CHUNK_SIZE);
    },
  };
}

function advance(parse: PartialParse): Tree | null {
  try {
    return parse.advance();
  } catch (error) {
    // The parser builds its tree by recursion, and runs out of stack far past our limit.
    if (error instanceof RangeError) checkNesting(Infinity, 0);
    throw error;
  }
}

export function parseWithinLimits(parser: Parser, text: string): Tree {
  let position = 0;
  const parse: PartialParse & { recovering?: number } = parser.startParse(countedInput(text, () => position));
  for (let allowance = maxRecoverySteps(text); allowance > 0;) {
    const tree = advance(parse);
    if (tree) return tree;
    position = parse.parsedPos;
    if (parse.recovering) allowance--;
  }
  throw new LimitError(messages.tooBroken(), position);
}
