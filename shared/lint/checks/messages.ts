// Sentences that several rules use.

import type { Message } from '../../base/message';
import { anyOf, defineMessages } from '../../base/message';
import type { Outcome } from '../../calls/outcome';

/** What happens to the call, for each outcome that needs saying. */
export const outcomes = defineMessages('outcome', {
  refused: 'The request will be rejected.',
  'possibly-refused': 'The request may be rejected.',
  unmappable: 'This config cannot be mapped to a request.',
  ignored: 'The setting will be ignored.',
});

export const consequenceOf = (outcome: Outcome): Message | undefined =>
  outcome === 'harmless' ? undefined : outcomes[outcome]();

export const remedies = defineMessages('remedy', {
  remove: 'Remove `{key}`.',
  removeOne: 'Remove one of them.',
  removeOrSwitch: 'Remove `{key}`, or use a model that supports it.',
  removeOrEnable: 'Remove `{key}`, or enable thinking.',
  useValue: 'Use {values}.',
  useField: 'Use `{field}` instead.',
});

/** `Use "low", "high" or "max".` */
export const useOneOf = (values: readonly string[]): Message =>
  remedies.useValue({ values: anyOf(values.map((value) => `"${value}"`)) });
