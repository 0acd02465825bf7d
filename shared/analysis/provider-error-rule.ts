import { asMessage, defineMessages } from '../base/message';
import type { Matrix } from '../catalog/matrix';
import type { Diagnosis } from '../responses/diagnostics/diagnosis';
import type { ProviderError } from '../responses/errors/provider-errors';

const messages = defineMessages('providerErrorRule', {
  rule: 'The rule `{rule}` finds this before the call.',
});

const MAX_MATCHED_LENGTH = 2000;

/** If a lint rule predicts the provider's error, names that rule and its cause instead of the general advice. */
export function withMatchingRule(
  diagnosis: Diagnosis,
  { message, details = [] }: ProviderError,
  { dialects }: Matrix,
): Diagnosis {
  // A gateway says "Provider returned error", and passes the vendor's own message on in the details.
  const text = [message, ...details.map(({ value }) => value)].join(' ').slice(0, MAX_MATCHED_LENGTH);
  const pattern = dialects.flatMap(({ refusals }) => refusals ?? []).find((each) => each.message.test(text));
  if (!pattern) return diagnosis;
  const { rule, cause } = pattern;
  return { ...diagnosis, rule, remedy: [asMessage(cause), messages.rule({ rule })] };
}
