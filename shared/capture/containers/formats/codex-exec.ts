import { isFields, textOf } from '../../../base/json';
import type { Container, RecordedOutput, ReplyRecorder } from '../container';
import type { RecordPart } from '../records/record-part';
import { codexUsage } from './codex-rollout';

const TURN_EVENT = /^turn\.(?:started|completed|failed)$/;
const ITEM_EVENT = /^item\.(?:started|updated|completed)$/;

/** The output of `codex exec --json`. It counts tokens only for a whole turn, so a turn is one reply. */
export const codexExec: Container = {
  name: 'Codex',
  recognize: ({ type, thread_id, item }) =>
    typeof type === 'string' &&
    (type === 'thread.started'
      ? thread_id !== undefined
      : TURN_EVENT.test(type) || (isFields(item) && ITEM_EVENT.test(type))),
  // A notice of a retry. If the turn fails, `turn.failed` says it again.
  continues: ({ type, message, sequence_number }) =>
    type === 'error' && typeof message === 'string' && sequence_number === undefined,
  createReader(sink) {
    let conversation: string | undefined;
    let turn: ReplyRecorder | undefined;
    let notice: RecordPart | undefined;
    const turnAt = ({ range }: RecordPart): ReplyRecorder => (turn ??= sink.begin({ range, conversation }));

    function close(): void {
      if (notice) turnAt(notice).add(notice, { error: notice.fields.message });
      turn?.close();
      turn = notice = undefined;
    }

    sink.onEnd(close);
    return (event) => {
      const { type, thread_id, error } = event.fields;
      if (type === 'thread.started' || type === 'turn.started') close();
      notice = type === 'error' ? event : undefined;
      if (type === 'thread.started') conversation = textOf(thread_id);
      else if (type === 'turn.started') turnAt(event);
      else if (type === 'item.completed') turnAt(event).add(event, { output: [outputOf(event.get('item'))] });
      else if (type === 'turn.completed' || type === 'turn.failed') {
        const finishReason = type === 'turn.completed' ? 'completed' : undefined;
        turnAt(event).add(event, { finishReason, error, usage: codexUsage(event.get('usage').fields) });
        close();
      }
    };
  },
};

function outputOf(item: RecordPart): RecordedOutput {
  const name = item.get('type', 'item_type').text;
  const { text } = item.get('text');
  if (name === 'agent_message' || name === 'assistant_message') return { type: 'text', text };
  // Codex has run its commands already, so they are not calls for the reader to run.
  return name === 'reasoning' ? { type: 'reasoning', text } : { type: 'provider_tool', name, native: item.value };
}
