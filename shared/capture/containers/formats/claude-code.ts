import { type Fields, fieldsOf, isFields, listOf, numberOf, parseJson, textOf } from '../../../base/json';
import type { CallDetails, CallSink, Container, ReplyRecorder } from '../container';
import { timeFrom } from '../http-fields';
import { OpenReplies } from '../open-replies';
import type { RecordPart } from '../records/record-part';

const ADAPTER = 'anthropic-messages';
/** The model of a message that Claude Code wrote itself. */
const SYNTHETIC = '<synthetic>';
/** The records that name no session. */
const LOOSE_KEYS = ['leafUuid', 'isSnapshotUpdate', 'parentUuid'];
const FIRST_TYPES = ['summary","summary', 'file-history-snapshot', 'queue-operation', 'permission-mode'];
const STREAM_TYPES = new Set<unknown>(['system', 'assistant', 'user', 'result', 'stream_event', 'rate_limit_event']);

/** Claude Code's transcripts and its `stream-json` output. Tool results and prompts are never read. */
export const claudeCode: Container = {
  name: 'Claude Code',
  recognize(record): boolean {
    const { type } = record;
    if (typeof type !== 'string') return false;
    if (LOOSE_KEYS.some((key) => key in record) || (type === 'assistant' && isFields(record.message))) return true;
    return (
      typeof (record.sessionId ?? record.session_id) === 'string' &&
      (STREAM_TYPES.has(type) || type === 'queue-operation' || type === 'progress')
    );
  },
  paths: [''],
  file: {
    lines: ['{"parentUuid"', '{"type":"system","subtype":"', ...FIRST_TYPES.map((type) => `{"type":"${type}"`)],
    // V8 skips through a long line faster when all that varies is in a lookahead.
    relevantLine: /"type":(?= ?"(?:assistant|stream_event|result)")/,
  },
  createReader(sink) {
    const reader = new TranscriptReader(sink);
    return (record) => reader.read(record);
  },
};

interface Message {
  recorder: ReplyRecorder;
  /** The lines that were read. A resumed session and a subagent's progress repeat them. */
  lines: Set<string>;
  outputTokens: number;
  /** Its events are in the file, so its lines only repeat them. */
  isStreamed: boolean;
}

class TranscriptReader {
  private readonly messages = new OpenReplies<Message>();
  /** The message that each agent is streaming. */
  private readonly streams = new Map<unknown, Message | undefined>();
  private hasReplied = false;

  constructor(private readonly sink: CallSink) {}

  read(record: RecordPart): void {
    const { type } = record.fields;
    if (type === 'assistant') this.readLine(record, record);
    else if (type === 'stream_event') this.readEvent(record);
    else if (type === 'result') this.readResult(record);
    else if (type === 'progress') {
      const data = record.get('data');
      for (const line of [...data.get('normalizedMessages').items(), data.get('message')])
        if (line.fields.type === 'assistant') this.readLine(line, record);
    }
  }

  /** A line holds one block of a message, with the message's token counts so far. */
  private readLine(line: RecordPart, record: RecordPart): void {
    const body = line.get('message').within(record);
    const { id, model, usage, content } = body.fields;
    if (model === SYNTHETIC && !line.fields.isApiErrorMessage && !line.fields.error) return;
    const message = this.messageFor(textOf(id), line, record);
    if (!message || message.isStreamed) return;
    const { recorder, lines } = message;
    // A copy may have a new uuid.
    const identity = this.sink.wantsOutput ? JSON.stringify(content) : textOf(line.fields.uuid);
    const isCopy = lines.has(identity);
    const outputTokens = numberOf(fieldsOf(usage).output_tokens) ?? 0;
    const isStale = outputTokens < message.outputTokens;
    if (isCopy && outputTokens <= message.outputTokens) return;
    lines.add(identity);
    message.outputTokens = Math.max(message.outputTokens, outputTokens);
    if (model === SYNTHETIC) recorder.add(body, { error: errorIn(textOf(fieldsOf(listOf(content)[0]).text)) });
    else if (isCopy || isStale || !this.sink.wantsOutput) {
      const blocks = isCopy || !this.sink.wantsOutput ? undefined : content;
      recorder.event(body, { ...body.fields, content: blocks, usage: isStale ? undefined : usage });
    } else recorder.event(body);
    if (this.sink.wantsOutput) recorder.call.endedAt = timeFrom(line.fields.timestamp) ?? recorder.call.endedAt;
    // Most lines have no stop reason, as they are written before it arrives.
    recorder.finish();
  }

  private readEvent(record: RecordPart): void {
    const event = record.get('event');
    const agent = record.fields.parent_tool_use_id;
    if (event.fields.type === 'message_start') {
      const message = this.messageFor(event.get('message').get('id').text, record, record);
      this.streams.set(agent, message?.isStreamed || message?.lines.size ? undefined : message);
    }
    const message = this.streams.get(agent);
    if (!message) return;
    message.isStreamed = true;
    message.recorder.event(event);
  }

  /** The result repeats the last reply, except with `--output-format json`, where it is all that there is. */
  private readResult(record: RecordPart): void {
    const { hasReplied } = this;
    this.hasReplied = false;
    const { usage, is_error, stop_reason, subtype } = record.fields;
    const result = record.get('result');
    if (hasReplied || !(result.exists || is_error)) return;
    const recorder = this.sink.begin(callOf(record, record, textOf(record.fields.uuid)), ADAPTER);
    const [model] = Object.keys(record.get('modelUsage').fields);
    const content = is_error ? [] : result.text;
    recorder.event(result, { type: 'message', model, content, usage, stop_reason: stop_reason ?? 'end_turn' });
    if (is_error) recorder.add(result, { error: errorIn(result.text || textOf(subtype)) });
    recorder.close();
  }

  private messageFor(id: string, line: RecordPart, record: RecordPart): Message | undefined {
    this.hasReplied = true;
    return this.messages.find(id, () => ({
      recorder: this.sink.begin(callOf(line, record, id), ADAPTER),
      lines: new Set(),
      outputTokens: 0,
      isStreamed: false,
    }));
  }
}

function callOf({ fields: line }: RecordPart, { fields, range }: RecordPart, id: string): CallDetails {
  const parent = textOf(fields.parent_tool_use_id ?? fields.parentToolUseID) || undefined;
  const agent = textOf(fields.agentId ?? fieldsOf(fields.data).agentId) || parent;
  return {
    range,
    key: id || undefined,
    requestId: textOf(line.requestId ?? line.request_id) || undefined,
    firstByteAt: timeFrom(line.timestamp),
    conversation: textOf(fields.sessionId ?? fields.session_id) || undefined,
    agent: agent ?? (fields.isSidechain ? 'sidechain' : undefined),
    parent,
  };
}

/** Claude Code writes a failed call as `API Error: 529 {"type":"error",…}`. */
function errorIn(text: string): Fields | string {
  const [, status, json = ''] = /^API Error: (\d{3}) (\{.*\})/s.exec(text) ?? [];
  const body = parseJson(json);
  return isFields(body) ? { ...body, status: Number(status) } : text || 'API Error';
}
