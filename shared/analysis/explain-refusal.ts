// Links a provider's error to its cause: the place in the request, and the rule that found it there.

import { asMessage, defineMessages, type Message } from '../base/message';
import { constraintsOn } from '../catalog/constraints';
import { ruleFor } from '../catalog/constraints/faults';
import type { Matrix } from '../catalog/matrix';
import type { ErrorPattern } from '../catalog/types';
import { remedyFor } from '../lint/constraints/describe';
import { type Diagnosis, identityOfMessages } from '../responses/diagnostics/diagnosis';
import type { ProviderError } from '../responses/errors/provider-errors';
import type { RequestDigest } from './request-digest';

const messages = defineMessages('refusal', {
  foreseen: 'The rule `{rule}` finds this in the request, before the call.',
  relatedRule: 'The rule `{rule}` checks requests for this kind of problem.',
});

const MAX_MATCHED_LENGTH = 2000;

type Fault = RequestDigest['faults'][number];

export interface Refusal {
  /** These replace the provider's error. */
  diagnoses: Diagnosis[];
  /** The request's finding that the error confirms. */
  confirmed?: Fault;
}

/** Of several places, the one whose path the error names best, as in "tools.1.name" or "('properties', 'seat')". */
function bestNamed<T extends { pointer: string }>(places: T[], text: string): T | undefined {
  const words = new Set(text.split(/[^\w$-]+/));
  const score = ({ pointer }: T): number => pointer.split('/').filter((key) => key && words.has(key)).length;
  return places.toSorted((a, b) => score(b) - score(a))[0];
}

/** What the wording alone tells. One wording may stand for several constraints, and then has no one remedy. */
function constraintPattern(text: string): { rule: string; cause?: Message } | undefined {
  const matching = constraintsOn().filter(({ wording }) => wording?.test(text));
  const [first] = matching;
  if (!first) return undefined;
  const remedies = new Set(matching.map((each) => identityOfMessages([remedyFor(each)])));
  return { rule: ruleFor(first.fault), cause: remedies.size === 1 ? remedyFor(first) : undefined };
}

export function explainRefusal(
  diagnosis: Diagnosis,
  { message, details = [] }: ProviderError,
  request: RequestDigest | undefined,
  { dialects }: Matrix,
): Refusal {
  // A gateway says "Provider returned error", and passes the vendor's own message on in the details.
  const text = [message, ...details.map(({ value }) => value)].join(' ').slice(0, MAX_MATCHED_LENGTH);
  const isMatch = (pattern: ErrorPattern): boolean => pattern.message.test(text);
  const pattern = dialects.flatMap(({ refusals }) => refusals ?? []).find(isMatch);
  const cause = pattern ? [asMessage(pattern.cause)] : [];

  const fired = request?.faults.filter(({ rule, wording }) => wording?.test(text) || rule === pattern?.rule);
  const confirmed = bestNamed(fired ?? [], text);
  if (confirmed) {
    const { rule, pointer } = confirmed;
    return { diagnoses: [{ ...diagnosis, rule, pointer, remedy: [...cause, messages.foreseen({ rule })] }], confirmed };
  }

  const place = bestNamed(request?.refusalPlaces.filter(({ wording }) => wording.test(text)) ?? [], text);
  if (place) {
    const { pointer, range, remedy } = place;
    const atPlace: Diagnosis = { code: 'refusal-cause', pointer, range, remedy: [remedy] };
    return { diagnoses: [{ ...diagnosis, pointer, remedy: [] }, atPlace] };
  }

  const known = pattern ?? constraintPattern(text);
  if (!known) return { diagnoses: [diagnosis] };
  const remedy = known.cause ? [asMessage(known.cause)] : (diagnosis.remedy ?? []);
  // The rule has seen this request, and has found nothing.
  if (request?.isChecked) return { diagnoses: [{ ...diagnosis, remedy }] };
  const { rule } = known;
  return { diagnoses: [{ ...diagnosis, rule, remedy: [...remedy, messages.relatedRule({ rule })] }] };
}
