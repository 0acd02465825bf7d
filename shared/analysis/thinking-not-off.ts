import type { Exchange } from '../exchanges/exchange';
import type { Diagnosis } from '../responses/diagnostics/diagnosis';
import type { RequestDigest } from './request-digest';

/** Finds reasoning in the response to a request that disabled thinking. */
export function thinkingNotOff({ request, response }: Exchange<RequestDigest>): Diagnosis[] {
  if (!response || !request?.digest?.disablesThinking) return [];
  const { parts, usage, range } = response.fields;
  const part = parts.find((each) => each.type === 'reasoning' && (each.redacted || /\S/.test(each.text)));
  return part || (usage?.reasoning_tokens ?? 0) > 0 ? [{ code: 'thinking-not-off', range: part?.range ?? range }] : [];
}
