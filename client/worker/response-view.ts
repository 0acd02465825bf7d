import type { Finding, NormalizedResponse } from '../../shared/ide';
import { type AdapterId, protocolNames, verdictOf } from '../../shared/ide';
import type { ResponseView } from '../views';
import { blocksOf } from './blocks';
import type { Events } from './event-log';
import { shortened } from './excerpt';
import { passagesOf } from './passages';
import { timelineOf } from './timeline';

const MAX_FINDINGS = 200;
const MESSAGE_LENGTH = 2000;

function worstFirst(findings: Finding[]): Finding[] {
  return ['error', 'warning', 'info']
    .flatMap((severity) => findings.filter((finding) => finding.severity === severity))
    .slice(0, MAX_FINDINGS)
    .map((finding) => ({ ...finding, message: shortened(finding.message, MESSAGE_LENGTH) }));
}

export function responseView(
  response: NormalizedResponse,
  index: number,
  events: Events,
  batches: number,
): ResponseView {
  const { adapter, model, finish_reason, native_finish_reason, status, usage } = response;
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
