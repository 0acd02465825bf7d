import type { Parser, PartialParse, Tree } from '@lezer/common';
import { defineMessages } from '../../base/message';
import { checkNesting, LimitError } from '../limit-error';

const messages = defineMessages('code', {
  tooBroken: 'This was not checked, because it has too many syntax errors.',
});

/** Sound code takes a tenth of this. Recovering from one error after another can take a hundred times as long. */
const patienceFor = ({ length }: string): number => 1000 + length / 100;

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
  const deadline = performance.now() + patienceFor(text);
  const parse = parser.startParse(text);
  for (let steps = 1; ; steps++) {
    const tree = advance(parse);
    if (tree) return tree;
    if (steps % 64 === 0 && performance.now() > deadline) throw new LimitError(messages.tooBroken(), parse.parsedPos);
  }
}
