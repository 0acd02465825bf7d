import type { Exchange } from '../exchanges/exchange';
import type { Diagnosis } from '../responses/diagnostics/diagnosis';
import { hasThought, isThought } from './reply-against-request';
import type { RequestDigest } from './request-digest';

/** Finds reasoning in the response to a request that disabled thinking. */
export function thinkingNotOff({ request, response }: Exchange<RequestDigest>): Diagnosis[] {
  if (!response || !request?.digest?.disablesThinking) return [];
  const { fields } = response;
  return hasThought(fields)
    ? [{ code: 'thinking-not-off', range: (fields.parts.find(isThought) ?? fields).range }]
    : [];
}
