import { type Fields, textOf } from '../../../base/json';
import type { CallSink, Container, RecordedOutput, ReplyFacts, ReplyRecorder } from '../container';
import type { RecordPart } from '../records/record-part';
import { UNREAD } from '../unread';

const BLOCK_EVENT = /^(?:text|reasoning)-(?:start|delta|end)$/;
const OTHER_EVENT = /^(?:finish|abort|file|message-metadata|(?:data|source|tool)-.+)$/;
const START_KEYS = new Set(['type', 'messageId', 'messageMetadata']);

function recognize(event: Fields): boolean {
  const { type } = event;
  if (typeof type !== 'string') return false;
  if (type === 'start') return Object.keys(event).every((key) => START_KEYS.has(key));
  if (type === 'error') return typeof event.errorText === 'string';
  if (type.startsWith('tool-input-')) return typeof event.toolCallId === 'string';
  return type === 'start-step' || type === 'finish-step' || (typeof event.id === 'string' && BLOCK_EVENT.test(type));
}

/** What the AI SDK sends to a browser. Each step is one call to a model. Tool results are never read. */
export const uiMessageStream: Container = {
  name: 'AI SDK',
  recognize,
  continues: ({ type }) => OTHER_EVENT.test(textOf(type)),
  createReader(sink) {
    const reader = new StepReader(sink);
    return (event) => reader.read(event);
  },
};

class StepReader {
  private step: ReplyRecorder | undefined;
  private isStepOver = false;
  private hasStarted = false;
  private messageId: string | undefined;
  /** The calls of this step whose input came in fragments. */
  private readonly streamedCalls = new Set<unknown>();

  constructor(private readonly sink: CallSink) {}

  read(event: RecordPart): void {
    const { type, messageId, finishReason } = event.fields;
    if (type === 'start' || type === 'start-step') {
      this.close();
      this.hasStarted = true;
      if (type === 'start') this.messageId = textOf(messageId) || undefined;
      else this.add(event, {});
    } else if (type === 'finish' || type === 'finish-step') {
      this.step?.add(event, { finishReason: textOf(finishReason) || undefined });
      this.step?.finish();
      this.isStepOver = true;
    } else if (type === 'error') {
      // An error after a step is that of the next call, which never started.
      if (this.isStepOver) this.close();
      this.hasStarted = true;
      this.add(event, { error: event.fields.errorText });
    } else {
      const output = this.outputOf(event);
      if (output) this.add(event, { output: [output], isFragment: true });
    }
  }

  private outputOf(event: RecordPart): RecordedOutput | undefined {
    const { type, toolCallId, toolName, providerExecuted } = event.fields;
    const text = event.get('delta', 'text', 'inputTextDelta').text;
    if (type === 'text-delta') return { type: 'text', text };
    if (type === 'reasoning-delta') return { type: 'reasoning', text };
    if (type === 'file' || textOf(type).startsWith('source-'))
      return { type: 'unknown', name: textOf(type), native: event.value };
    const call = { type: 'call', id: textOf(toolCallId), name: textOf(toolName) } as const;
    if (type === 'tool-input-start' && !providerExecuted) {
      this.streamedCalls.add(toolCallId);
      return { ...call, arguments: '' };
    }
    if (type === 'tool-input-delta')
      return this.streamedCalls.has(toolCallId) ? { ...call, arguments: text } : undefined;
    if (type !== 'tool-input-available' && type !== 'tool-input-error') return undefined;
    if (providerExecuted) return { type: 'provider_tool', name: call.name, native: event.value };
    const input = event.get('input');
    return { ...call, arguments: input.text || (input.exists ? input.compactJson : ''), isRestated: true };
  }

  private add(event: RecordPart, facts: ReplyFacts): void {
    const omission = this.step || this.hasStarted ? undefined : UNREAD.head();
    this.step ??= this.sink.begin({ range: event.range });
    this.step.add(event, { ...facts, id: this.messageId, omission });
  }

  private close(): void {
    this.step?.close();
    this.step = undefined;
    this.isStepOver = false;
    this.streamedCalls.clear();
  }
}
