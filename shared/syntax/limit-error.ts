import { MAX_DOCUMENT_SIZE, MAX_NESTING } from '../base/limits';
import { defineMessages, type Message, render } from '../base/message';
import type { Span } from './tree';

const messages = defineMessages('limit-exceeded', {
  tooDeep: 'This was not checked, because it is nested more than {limit} levels deep.',
  tooLarge: 'This was not checked, because it is larger than {limit} MB.',
  values: 'This was not checked, because it has more than {limit} values.',
  tokens: 'This was not checked, because it has more than {limit} YAML tokens.',
  calls:
    'This was not checked, because it has more than {limit} calls. Save them as JSON Lines, which has no such limit.',
});

/** Stops the reading of a text that is past a limit. The linter reports it as a finding. */
export class LimitError extends Error {
  constructor(
    readonly reason: Message,
    readonly offset: number,
  ) {
    super(render(reason));
  }
}

export function checkNesting(depth: number, offset: number): void {
  if (depth > MAX_NESTING) throw new LimitError(messages.tooDeep({ limit: MAX_NESTING }), offset);
}

export function checkSize({ start, end }: Span, limit = MAX_DOCUMENT_SIZE): void {
  if (end - start > limit) throw new LimitError(messages.tooLarge({ limit: limit / 2 ** 20 }), start);
}

export function checkCount(what: 'values' | 'tokens' | 'calls', count: number, limit: number): void {
  if (count > limit) throw new LimitError(messages[what]({ limit }), 0);
}
