import type { Finding, NormalizedResponse, Range } from '../../shared/ide';
import { type AdapterId, protocolNames, verdictOf } from '../../shared/ide';
import type { ResponseView } from '../views';
import { blocksOf } from './blocks';
import type { Events } from './event-log';
import { shortened } from './excerpt';
import type { Groups } from './groups';
import { passagesOf } from './passages';
import type { Results } from './results';
import { timelineOf } from './timeline';

const MAX_FINDINGS = 200;
const MESSAGE_LENGTH = 2000;
const LAST_EVENTS = 20;
/** Such as `"output_tokens": 50`, `"totalTokenCount": 50` and `"eval_count": 50`. */
const TOKEN_COUNT = /(?:tokens|count)"\s*:\s*\d/i;

const hasBody = (response: NormalizedResponse | undefined): boolean => response?.request?.body !== undefined;

function worstFirst(findings: Finding[]): Finding[] {
  return ['error', 'warning', 'info']
    .flatMap((severity) => findings.filter((finding) => finding.severity === severity))
    .slice(0, MAX_FINDINGS)
    .map((finding) => ({ ...finding, message: shortened(finding.message, MESSAGE_LENGTH) }));
}

/** The last event with token counts. They come at the end of a stream, and some at its start. */
function usageRangeOf(events: Events): Range | undefined {
  const last = Array.from({ length: Math.min(events.count, LAST_EVENTS) }, (_, back) => events.count - 1 - back);
  const index = [...last, ...last.keys()].find((each) => events.matches(each, TOKEN_COUNT));
  return index === undefined ? undefined : events.rangeAt(index);
}

export function responseView(
  { responses, log }: Results,
  groups: Groups,
  index: number,
  batches: number,
): ResponseView {
  const response = responses[index] as NormalizedResponse;
  const { adapter, model, finish_reason, native_finish_reason, status, usage, cost, step, request } = response;
  const events = log.of(index);
  const { group } = groups.placeOf(index);
  const findings = worstFirst(response.findings);
  const passages = passagesOf(response);
  const blocks = blocksOf(passages, batches);
  return {
    index,
    verdict: verdictOf(response),
    protocolName: protocolNames()[adapter as AdapterId],
    model: model && shortened(model),
    finish_reason,
    native_finish_reason: native_finish_reason && shortened(native_finish_reason),
    status,
    usage,
    usageRange: usageRangeOf(events) ?? response.range,
    cost,
    step,
    number: groups.numberOf(index),
    stepCount: group.conversation && group.members.length,
    request: request && { id: request.id && shortened(request.id), range: request.range, hasBody: hasBody(response) },
    hasPreviousRequest: hasBody(response) && hasBody(responses[step?.previous ?? -1]),
    findings,
    findingCount: response.findings.length,
    blocks,
    hasMoreBlocks: blocks.length < passages.length,
    isAnswerSplit:
      response.content !== '' && !passages.some((one) => one.type === 'text' && one.text === response.content),
    hasTurn: response.parts.length > 0 && response.provider_context != null,
    eventCount: events.count,
    timeline: timelineOf(events, findings, usage?.output_tokens),
  };
}
