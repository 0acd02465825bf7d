import { type Fields, fieldsOf, isFields, numberOf } from '../../../base/json';
import type { CallSink, Container, ReplyFacts, ReplyRecorder } from '../container';
import { timeFrom } from '../http-fields';
import type { RecordPart } from '../records/record-part';

const ADAPTER = 'openai-responses';
const RECORD_TYPES = new Set<unknown>(['session_meta', 'turn_context', 'response_item', 'event_msg', 'compacted']);
const COUNTS = ['input_tokens', 'cached_input_tokens', 'output_tokens', 'reasoning_output_tokens'];

export const codexUsage = (counts: Fields): ReplyFacts['usage'] => ({
  input_tokens: numberOf(counts.input_tokens),
  output_tokens: numberOf(counts.output_tokens),
  reasoning_tokens: numberOf(counts.reasoning_output_tokens),
  cached_input_tokens: numberOf(counts.cached_input_tokens),
  cache_write_tokens: numberOf(counts.cache_write_input_tokens),
});

const isRecord = ({ timestamp, payload }: Fields): boolean => typeof timestamp === 'string' && isFields(payload);

/** Codex's session files. They hold Responses items, and a token count ends each call. */
export const codexRollout: Container = {
  name: 'Codex',
  recognize: (record) => RECORD_TYPES.has(record.type) && isRecord(record),
  continues: (record) => typeof record.type === 'string' && isRecord(record),
  createReader(sink) {
    const reader = new RolloutReader(sink);
    return (record) => reader.read(record);
  },
};

class RolloutReader {
  private session: { conversation?: string; agent?: string | undefined; parent?: string | undefined } = {};
  /** The session that this one was forked from, or else its own. A fork repeats that session's calls. */
  private root = '';
  private model: unknown;
  private total: Fields = {};
  private reply: ReplyRecorder | undefined;
  private items = 0;
  /** A tool result or a prompt followed the reply. Its token count may still come. */
  private isAnswered = false;

  constructor(private readonly sink: CallSink) {}

  read(record: RecordPart): void {
    const payload = record.get('payload').within(record);
    const { type, model, info, message } = payload.fields;
    const kind = record.fields.type === 'event_msg' ? type : record.fields.type;
    if (kind === 'session_meta') this.readSession(payload);
    else if (kind === 'turn_context') this.model = model;
    else if (kind === 'response_item') this.readItem(payload, record);
    else if (kind === 'token_count' && isFields(info)) this.readCounts(payload, record);
    else if (kind === 'task_complete') this.close(true);
    else if (kind === 'turn_aborted') this.close(this.isAnswered);
    else if (kind === 'error') {
      if (this.isAnswered) this.close(true);
      this.replyAt(record).add(payload, { error: message });
      this.close(false);
    }
  }

  private readSession(meta: RecordPart): void {
    const id = meta.get('id').text;
    const spawner = meta.get('source').get('subagent').get('thread_spawn').get('parent_thread_id').text;
    const parent = spawner || meta.get('parent_thread_id').text || undefined;
    // A fork's own header is followed by that of its origin.
    if (id !== this.root) {
      this.close(this.isAnswered);
      this.total = {};
      this.session = { conversation: id, agent: parent && id, parent };
    }
    this.root = meta.get('forked_from_id').text || parent || id;
  }

  private readItem(item: RecordPart, record: RecordPart): void {
    const type = item.get('type').text;
    const isOutput = type === 'message' ? item.fields.role === 'assistant' : /^reasoning$|_call$/.test(type);
    if (!isOutput) {
      this.isAnswered ||= type === 'message' || type.endsWith('_output');
      return;
    }
    if (this.isAnswered) this.close(true);
    const reply = this.replyAt(record);
    if (this.sink.wantsOutput)
      reply.event(item, { type: 'response.output_item.done', output_index: this.items++, item: item.value });
  }

  private readCounts(event: RecordPart, record: RecordPart): void {
    const info = event.get('info').fields;
    const [before, total] = [this.total, fieldsOf(info.total_token_usage)];
    const growth = COUNTS.map((name) => [name, (numberOf(total[name]) ?? 0) - (numberOf(before[name]) ?? 0)] as const);
    this.total = total;
    // The last count is sent again whenever the rate limits change.
    if (isFields(info.total_token_usage) && growth.every(([, count]) => count === 0)) return;
    const usage = codexUsage(isFields(info.last_token_usage) ? info.last_token_usage : Object.fromEntries(growth));
    if (!usage?.input_tokens && !usage?.output_tokens) return;
    const reply = this.replyAt(record);
    if (total.input_tokens) reply.call.key = [this.root, ...COUNTS.map((name) => total[name])].join(' ');
    reply.call.endedAt = timeFrom(record.fields.timestamp);
    reply.add(event, { model: info.model, usage, finishReason: 'completed' });
    this.close(true);
  }

  private replyAt({ range, fields }: RecordPart): ReplyRecorder {
    if (this.reply) return this.reply;
    this.isAnswered = false;
    this.reply = this.sink.begin({ range, ...this.session, firstByteAt: timeFrom(fields.timestamp) }, ADAPTER);
    this.reply.identify(undefined, this.model);
    return this.reply;
  }

  private close(isWhole: boolean): void {
    if (isWhole) this.reply?.finish();
    this.reply?.close();
    this.reply = undefined;
    this.items = 0;
    this.isAnswered = false;
  }
}
