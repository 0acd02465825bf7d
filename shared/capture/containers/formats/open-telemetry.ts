import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../../base/json';
import type { Container } from '../container';
import { timeFrom } from '../http-fields';
import type { RecordPart } from '../records/record-part';
import { type Attributes, callIn } from '../traces/gen-ai';
import { type TraceSpan, traceReader } from '../traces/trace';

const CHOICE_EVENT = 'gen_ai.choice';
const ERROR_STATUS = /^(?:2|(?:STATUS_CODE_)?ERROR)$/;

const isLogRecord = (value: Fields): boolean => 'timeUnixNano' in value || 'observedTimeUnixNano' in value;
const isGenAiEvent = ({ eventName, attributes }: Fields): boolean =>
  textOf(eventName).startsWith('gen_ai.') ||
  listOf(attributes).some((each) => textOf(fieldsOf(each).key).startsWith('gen_ai.'));

function recognize(value: Fields): boolean {
  if (typeof value.spanID === 'string') return Array.isArray(value.tags);
  if (typeof value.spanId === 'string' && 'startTimeUnixNano' in value) return true;
  if (value.attributes === undefined) return isLogRecord(value) && isGenAiEvent(value);
  const isPrinted = 'kind' in value && 'events' in value && (fieldsOf(value.context).span_id ?? value.traceId);
  return Boolean(isPrinted) || (isLogRecord(value) && isGenAiEvent(value));
}

/** Spans and their events: OTLP's JSON, Jaeger's JSON, and what the console exporters print. */
export const openTelemetry: Container = {
  name: 'OpenTelemetry',
  recognize,
  continues: isLogRecord,
  paths: [
    'resourceSpans.scopeSpans.spans',
    'resourceSpans.instrumentationLibrarySpans.spans',
    'batches.scopeSpans.spans',
    'batches.instrumentationLibrarySpans.spans',
    'resourceLogs.scopeLogs.logRecords',
    'data.spans',
    'spans',
  ],
  file: { json: ['{"resourceSpans":[', '{"batches":[{"resource"', '{"data":[{"traceID"'] },
  createReader: (sink) => traceReader(sink, (record) => [spanOf(record)]),
};

/** OTLP wraps each value in the name of its type. */
function unwrapped(value: unknown): unknown {
  const { arrayValue, kvlistValue, intValue, ...scalar } = fieldsOf(value);
  if (arrayValue) return listOf(fieldsOf(arrayValue).values).map(unwrapped);
  if (!kvlistValue) return intValue === undefined ? (Object.values(scalar)[0] ?? null) : Number(intValue);
  const members = listOf(fieldsOf(kvlistValue).values).map(fieldsOf);
  return Object.fromEntries(members.map((member) => [member.key, unwrapped(member.value)]));
}

function valueIn(part: RecordPart): RecordPart {
  if (!isFields(part.value)) return part;
  const scalar = part.get('stringValue', 'intValue', 'doubleValue', 'boolValue');
  return scalar.exists ? scalar : part.standingFor(unwrapped(part.value));
}

function attributesOf(holder: RecordPart): Attributes {
  const list = holder.get('attributes', 'tags', 'fields');
  if (isFields(list.value)) return new Map(Object.keys(list.value).map((key) => [key, list.get(key)]));
  return new Map(list.items().map((each) => [each.get('key').text, valueIn(each.get('value'))]));
}

/** The older conventions put the output in an event, or in a log record of its own. */
function outputOfEvent(event: RecordPart, attributes = attributesOf(event)): RecordPart | undefined {
  const name = event.get('eventName', 'name').text || (attributes.get('event.name') ?? attributes.get('event'))?.text;
  if (name !== CHOICE_EVENT) return textOf(name).startsWith('gen_ai.') ? callIn(attributes).output : undefined;
  const body = attributes.get('message') ?? attributes.get('gen_ai.event.content') ?? valueIn(event.get('body'));
  const { value, fields } = body.parsed();
  // The role is left out where it is the usual one.
  if (isFields(fields.message))
    return body.standingFor({ ...fields, message: { role: 'assistant', ...fields.message } });
  return Array.isArray(value) ? body.standingFor({ role: 'assistant', content: value }) : body;
}

function errorOf(span: RecordPart, attributes: Attributes): string | undefined {
  const status = span.get('status');
  const code = status.get('code', 'status_code').value ?? attributes.get('otel.status_code')?.value;
  if (!ERROR_STATUS.test(String(code)) && attributes.get('error')?.value !== true) return undefined;
  const described = attributes.get('otel.status_description') ?? attributes.get('error.type');
  return status.get('message', 'description').text || described?.text || 'ERROR';
}

/** OTLP counts nanoseconds, Jaeger and Node's console exporter microseconds, and Python's writes a date. */
function timesOf({ fields }: RecordPart): Partial<TraceSpan> {
  const start = numberOf(fields.startTime ?? fields.timestamp);
  if (start) return { startedAt: start / 1e3, endedAt: (start + (numberOf(fields.duration) ?? 0)) / 1e3 };
  return {
    startedAt: Number(fields.startTimeUnixNano) / 1e6 || timeFrom(fields.start_time),
    endedAt: Number(fields.endTimeUnixNano) / 1e6 || timeFrom(fields.end_time),
  };
}

function spanOf(record: RecordPart): TraceSpan {
  const attributes = attributesOf(record);
  const context = record.get('context');
  const place = {
    record,
    id: record.get('spanId', 'spanID', 'id').text || context.get('span_id').text || JSON.stringify(record.range),
    trace: record.get('traceId', 'traceID').text || context.get('trace_id').text,
  };
  if (isLogRecord(record.fields)) {
    const output = outputOfEvent(record, attributes);
    return output ? { ...callIn(attributes), ...place, output, isCall: true } : place;
  }
  const call = callIn(attributes);
  const [reference] = record.get('references', 'parentSpanContext').items();
  const events = call.isCall && !call.output ? record.get('events', 'logs').items() : [];
  return {
    ...call,
    ...place,
    ...timesOf(record),
    parent: record.get('parentSpanId', 'parent_id', 'parentId').text || reference?.get('spanID', 'spanId').text,
    output: call.output ?? events.map((event) => outputOfEvent(event)).find(Boolean),
    error: errorOf(record, attributes),
  };
}
