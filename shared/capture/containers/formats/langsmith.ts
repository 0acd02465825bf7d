import { numberOf } from '../../../base/json';
import type { Container } from '../container';
import { timeFrom } from '../http-fields';
import { usageOf } from '../messages';
import type { RecordPart } from '../records/record-part';
import { type TraceSpan, traceReader } from '../traces/trace';

/** LangSmith's runs: exported, or as its SDK sends them. The `new_token` events only repeat the output. */
export const langsmith: Container = {
  name: 'LangSmith',
  recognize: ({ run_type, dotted_order }) => typeof (run_type ?? dotted_order) === 'string',
  // A patch has only the id and what changed.
  continues: (run) => typeof run.id === 'string' && ('outputs' in run || 'end_time' in run),
  paths: ['post', 'patch', 'runs'],
  createReader: (sink) => traceReader(sink, spansOf),
};

const UUID_LENGTH = 36;

const timeOf = (value: unknown): number | undefined => numberOf(value) ?? timeFrom(value);

function spansOf(run: RecordPart): TraceSpan[] {
  const { fields } = run;
  const outputs = run.get('outputs');
  // A traced function's result stands under `output`, unless it is an object.
  const output =
    outputs.get('output').exists && Object.keys(outputs.fields).length === 1 ? outputs.get('output') : outputs;
  const usage = usageOf(outputs);
  const span: TraceSpan = {
    record: run,
    // A patch may have its id only at the end of `dotted_order`.
    id: run.get('id').text || run.get('dotted_order').text.slice(-UUID_LENGTH) || JSON.stringify(run.range),
    parent: run.get('parent_run_id').text,
    trace: run.get('trace_id').text,
    isCall: fields.run_type === 'llm',
    request: run.get('inputs').get('model').exists ? run.get('inputs') : undefined,
    output: Object.keys(outputs.fields).length > 0 ? output : undefined,
    model: run.get('extra').get('metadata').get('ls_model_name').text,
    usage: {
      ...usage,
      input_tokens: usage?.input_tokens ?? numberOf(fields.prompt_tokens),
      output_tokens: usage?.output_tokens ?? numberOf(fields.completion_tokens),
    },
    // The traceback follows the first line.
    error: run.get('error').text.split(/\n|Traceback \(/, 1)[0],
    startedAt: timeOf(fields.start_time),
    firstByteAt: timeOf(fields.first_token_time),
    endedAt: timeOf(fields.end_time),
  };
  return [span, ...run.get('child_runs').items().flatMap(spansOf)];
}
