// What every kind of trace shares: spans in a tree, in which several layers may record the same call.
import { isFields } from '../../../base/json';
import type { CallDetails, CallSink, ReplyFacts } from '../container';
import { messagesIn } from '../messages';
import type { RecordPart } from '../records/record-part';
import { UNREAD } from '../unread';

/** A span, an observation or a run. A later record with the same id adds to it. */
export interface TraceSpan {
  id: string;
  parent?: string | undefined;
  trace: string;
  record: RecordPart;
  /** The trace says that it is a call to a model. */
  isCall?: boolean | undefined;
  request?: RecordPart | undefined;
  output?: RecordPart | undefined;
  responseId?: string | undefined;
  model?: string | undefined;
  finishReason?: string | undefined;
  usage?: ReplyFacts['usage'];
  error?: string | undefined;
  startedAt?: number | undefined;
  firstByteAt?: number | undefined;
  endedAt?: number | undefined;
}

/** A span with its output as a provider's body, or else as messages. */
interface Call extends TraceSpan {
  adapter: string | undefined;
  messages: ReplyFacts[];
}

/** The spans of a trace come in any order, so they wait for the end of the input, or until this many characters do. */
const MAX_WAITING = 1 << 24;

const isGiven = (value: unknown): boolean =>
  isFields(value) && value.constructor === Object ? Object.values(value).some(isGiven) : Boolean(value);
const merged = <T extends TraceSpan>(older: T, newer: T): T => ({
  ...older,
  ...Object.fromEntries(Object.entries(newer).filter(([, value]) => isGiven(value))),
});

/** Gives each call in the spans to the sink, once. */
export function traceReader(
  sink: CallSink,
  spansIn: (record: RecordPart) => TraceSpan[],
): (record: RecordPart) => void {
  const traces = new Map<string, { spans: Map<string, TraceSpan>; size: number }>();
  let waiting = 0;

  function flush(room: number): void {
    for (const [id, { spans, size }] of traces) {
      if (waiting <= room) return;
      for (const call of distinctCalls([...spans.values()], sink)) write(call, sink);
      traces.delete(id);
      waiting -= size;
    }
  }

  sink.onEnd(() => flush(-1));
  return (record) => {
    for (const span of spansIn(record)) {
      if (!span.isCall && !span.output && !span.error) continue;
      const trace = traces.get(span.trace) ?? { spans: new Map(), size: 0 };
      const known = trace.spans.get(span.id);
      const size = span.record.json.length;
      trace.spans.set(span.id, known ? merged(known, span) : span);
      traces.set(span.trace, trace);
      trace.size += size;
      waiting += size;
    }
    flush(MAX_WAITING);
  };
}

function callOf(span: TraceSpan, sink: CallSink): Call {
  const { output } = span;
  const parsed = output?.parsed();
  const adapter = parsed && sink.adapterOf(parsed.fields);
  if (adapter) return { ...span, output: parsed, adapter, messages: [], responseId: parsed.get('id').text };
  const messages = parsed && span.isCall ? messagesIn(parsed) : [];
  if (output && messages.length === 0) messages.push({ output: [{ type: 'text', text: output.text || output.json }] });
  return { ...span, adapter, messages };
}

/** Whether the output of one call holds that of another, in whichever form. */
function holds({ output }: Call, { messages }: Call): boolean {
  const last = messages.at(-1)?.output?.at(-1);
  const text = last && ('text' in last ? last.text : last.name);
  return Boolean(text) && JSON.stringify(output?.parsed().value ?? '').includes(JSON.stringify(text).slice(1, -1));
}

function isSameReply(a: Call, b: Call): boolean {
  if (a.responseId && b.responseId) return a.responseId === b.responseId;
  return holds(a, b) || holds(b, a) || (a.output !== undefined && a.output.json === b.output?.json);
}

/** Whether a span only wraps the call inside it, as a framework's span wraps that of the provider's SDK. */
const wraps = (outer: Call, inner: Call): boolean =>
  outer.adapter !== undefined ||
  !outer.output ||
  !inner.output ||
  (Boolean(inner.usage?.input_tokens) && inner.usage?.input_tokens === outer.usage?.input_tokens) ||
  isSameReply(outer, inner);

const detailOf = ({ adapter, output }: Call): number => (adapter ? 2 : output ? 1 : 0);

function distinctCalls(spans: TraceSpan[], sink: CallSink): Call[] {
  const all = spans.map((span) => callOf(span, sink));
  const calls = new Map(all.filter(({ isCall }) => isCall).map((call) => [call.id, call]));
  const children = Map.groupBy(calls.values(), ({ parent }) => parent);
  const wrappers = new Set<Call | undefined>(
    calls.values().filter((call) => children.get(call.id)?.some((child) => child !== call && wraps(call, child))),
  );

  /** A wrapper of this call alone may have kept more of it. */
  function fullest(inner: Call): Call {
    let best = inner;
    let outer = calls.get(inner.parent ?? '');
    for (; outer && wrappers.has(outer) && children.get(outer.id)?.length === 1; outer = calls.get(outer.parent ?? ''))
      best =
        detailOf(outer) > detailOf(best)
          ? { ...merged(best, outer), usage: merged(outer, best).usage }
          : merged(outer, best);
    return best;
  }

  const distinct = calls
    .values()
    .filter((call) => !wrappers.has(call))
    .map(fullest)
    .toArray();
  // Any other span counts if it holds a provider's body that no call has.
  for (const other of all)
    if (!other.isCall && other.adapter && !distinct.some((call) => isSameReply(other, call))) distinct.push(other);
  return distinct;
}

function write(span: Call, sink: CallSink): void {
  const { record, output, adapter, messages, error, startedAt, firstByteAt, endedAt } = span;
  const key = span.responseId || `${span.trace} ${span.id}`;
  const conversation = span.trace || undefined;
  const call: CallDetails = { range: (output ?? record).range, key, conversation, startedAt, firstByteAt, endedAt };
  // Only what records the provider's own body also records the request as it was sent.
  const recorder = sink.begin(call, adapter, adapter ? span.request?.parsed().body() : undefined);
  const shown = output ?? record;
  if (adapter) recorder.event(shown);
  const areChoices = messages.every(({ finishReason }) => finishReason);
  for (const [index, facts] of messages.entries()) recorder.add(shown, { ...facts, choice: areChoices ? index : 0 });
  const omission = output || error ? undefined : UNREAD.notTraced();
  const { responseId: id, model, finishReason, usage } = span;
  const hasUsage = messages.some((message) => isGiven(message.usage));
  recorder.add(shown.standingFor({ id, model, finishReason, usage, error }), {
    ...{ id, model, finishReason, error, omission },
    usage: hasUsage ? undefined : usage,
  });
  if (!adapter) recorder.finish();
  recorder.close();
}
