import type { NormalizedResponse } from '../../shared/ide';
import { costText, gistOf, totalsOf, verdictOf } from '../../shared/ide';
import type { ResponseFilter } from '../protocol';
import type { HeadingRow, ResponseRow, Totals } from '../views';
import { oneLine, shortened } from './excerpt';
import { type Group, type Groups, isCacheMiss } from './groups';
import { patternFor } from './paging';
import { choicesOf } from './passages';

/** The index of a response, or the group whose heading stands there. */
export type ListEntry = number | Group;

export function listTotalsOf(responses: NormalizedResponse[]): Totals {
  const verdicts: Totals['verdicts'] = {};
  for (const verdict of responses.map(verdictOf)) verdicts[verdict] = (verdicts[verdict] ?? 0) + 1;
  const misses = responses.filter(isCacheMiss).length;
  return { responses: responses.length, verdicts, misses, usage: totalsOf(responses) };
}

/** The responses that pass a filter, by group. An input with only one group needs no heading. */
export function listEntriesOf(responses: NormalizedResponse[], groups: Groups, filter: ResponseFilter): ListEntry[] {
  const pattern = patternFor(filter.text);
  const passes = (response: NormalizedResponse): boolean =>
    (!filter.verdict || verdictOf(response) === filter.verdict) &&
    (!filter.onlyMisses || isCacheMiss(response)) &&
    (!filter.text || searchableTextsOf(response).some((text) => pattern.test(text)));
  return groups.all.flatMap((group): ListEntry[] => {
    const members = group.members.filter((index) => passes(responses[index] as NormalizedResponse));
    return members.length > 0 && groups.all.length > 1 ? [group, ...members] : members;
  });
}

export function rowOf(entry: ListEntry, responses: NormalizedResponse[], groups: Groups): ResponseRow | HeadingRow {
  if (typeof entry !== 'number') return { index: -1 - (entry.conversation ?? 0), heading: groups.summaryOf(entry) };
  const response = responses[entry] as NormalizedResponse;
  const { model, status, usage, cost, step, range } = response;
  const { group, position } = groups.placeOf(entry);
  const isSameModel = group.conversation && model && model === responses[group.members[position - 1] ?? -1]?.model;
  return {
    index: entry,
    number: groups.numberOf(entry),
    verdict: verdictOf(response),
    model: isSameModel ? undefined : oneLine(model ?? (status ? `HTTP ${status}` : '')),
    summary: shortened(gistOf(response)).replace(/\s+/g, ' '),
    tokens: usage?.total_tokens,
    cost: cost ? costText(cost) : undefined,
    isCacheMiss: isCacheMiss(response),
    role: roleOf(step),
    range,
  };
}

function roleOf(step: NormalizedResponse['step']): ResponseRow['role'] {
  if (step?.relation === 'retry' || step?.relation === 'branch') return step.relation;
  return step?.agent === undefined ? undefined : 'subagent';
}

function searchableTextsOf(response: NormalizedResponse): string[] {
  const { id, model, adapter, status, error, findings, request, step } = response;
  return [
    id,
    request?.id,
    step?.conversation,
    model,
    adapter,
    status && `HTTP ${status}`,
    error?.message,
    error?.type,
    error?.code?.toString(),
    ...findings.flatMap(({ code, rule }) => [code, rule]),
    ...choicesOf(response).flatMap(({ content, reasoning, tool_calls, finish_reason, native_finish_reason }) => [
      content,
      reasoning,
      finish_reason,
      native_finish_reason,
      ...tool_calls.flatMap((call) => [call.id, call.function.name, call.function.arguments]),
    ]),
  ].filter((text) => typeof text === 'string');
}
