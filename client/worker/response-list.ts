import type { NormalizedResponse } from '../../shared/ide';
import { gistOf, verdictOf } from '../../shared/ide';
import type { ResponseRow, Totals } from '../views';
import { oneLine, shortened } from './excerpt';
import { choicesOf } from './passages';

export function totalsOf(responses: NormalizedResponse[]): Totals {
  const totals: Totals = { responses: responses.length, verdicts: {}, inputTokens: 0, outputTokens: 0 };
  for (const response of responses) {
    const verdict = verdictOf(response);
    totals.verdicts[verdict] = (totals.verdicts[verdict] ?? 0) + 1;
    totals.inputTokens += response.usage?.input_tokens ?? 0;
    totals.outputTokens += response.usage?.output_tokens ?? 0;
  }
  return totals;
}

export function responseRow(response: NormalizedResponse, index: number): ResponseRow {
  const { model, status, usage, range } = response;
  return {
    index,
    verdict: verdictOf(response),
    model: oneLine(model ?? (status ? `HTTP ${status}` : '')),
    summary: shortened(gistOf(response)).replace(/\s+/g, ' '),
    tokens: usage?.total_tokens,
    range,
  };
}

export function searchableTextsOf(response: NormalizedResponse): string[] {
  const { id, model, adapter, status, error, findings } = response;
  return [
    id,
    model,
    adapter,
    status && `HTTP ${status}`,
    error?.message,
    ...findings.map(({ code }) => code),
    ...choicesOf(response).flatMap(({ content, reasoning, tool_calls, finish_reason }) => [
      content,
      reasoning,
      finish_reason,
      ...tool_calls.flatMap((call) => [call.function.name, call.function.arguments]),
    ]),
  ].filter((text) => typeof text === 'string');
}
