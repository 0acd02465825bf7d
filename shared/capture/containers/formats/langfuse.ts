import { numberOf } from '../../../base/json';
import type { Container, ReplyFacts } from '../container';
import { timeFrom } from '../http-fields';
import type { RecordPart } from '../records/record-part';
import { type TraceSpan, traceReader } from '../traces/trace';

const OBSERVATION = /^(?:GENERATION|SPAN|EVENT|AGENT|TOOL|CHAIN|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;

/** Langfuse's observations: in a downloaded trace, a page of its API or an export. */
export const langfuse: Container = {
  name: 'Langfuse',
  recognize: ({ type, traceId, trace_id }) =>
    typeof (traceId ?? trace_id) === 'string' && typeof type === 'string' && OBSERVATION.test(type),
  paths: ['observations', 'trace.observations', 'data', 'data.observations'],
  createReader: (sink) => traceReader(sink, (record) => [spanOf(record)]),
};

function spanOf(record: RecordPart): TraceSpan {
  const output = record.get('output');
  const text = (...keys: string[]): string | undefined => record.get(...keys).text || undefined;
  return {
    record,
    id: record.get('id').text,
    parent: text('parentObservationId', 'parent_observation_id'),
    trace: record.get('traceId', 'trace_id').text,
    isCall: record.fields.type === 'GENERATION',
    request: record.get('input'),
    output: output.exists && output.value !== 'null' ? output : undefined,
    model: text('model', 'providedModelName', 'provided_model_name'),
    usage: usageOf(record),
    error: record.fields.level === 'ERROR' ? (text('statusMessage', 'status_message') ?? 'ERROR') : undefined,
    startedAt: timeFrom(text('startTime', 'start_time')),
    firstByteAt: timeFrom(text('completionStartTime', 'completion_start_time')),
    endedAt: timeFrom(text('endTime', 'end_time')),
  };
}

function usageOf(record: RecordPart): ReplyFacts['usage'] {
  const counts = Object.entries(record.get('usageDetails', 'usage_details', 'usage').fields);
  const sumOf = (pattern: RegExp): number | undefined => {
    const matches = counts.flatMap(([key, count]) => (pattern.test(key) ? (numberOf(count) ?? []) : []));
    return matches.length > 0 ? matches.reduce((sum, count) => sum + count) : undefined;
  };
  // Langfuse takes `input_cache_read` out of `input`, but some integrations do not. The total tells which it is.
  const isSplit = sumOf(/^total$/) !== sumOf(/^(?:in|out)put$/);
  return {
    input_tokens: sumOf(isSplit ? /input/ : /^input$/) ?? (numberOf(record.fields.inputUsage) || undefined),
    output_tokens: sumOf(isSplit ? /output/ : /^output$/) ?? (numberOf(record.fields.outputUsage) || undefined),
    reasoning_tokens: sumOf(/reasoning/),
    cached_input_tokens: sumOf(/cache_read|cached/),
    cache_write_tokens: sumOf(/cache_(?:creation|write)/),
  };
}
