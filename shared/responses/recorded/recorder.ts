import type { Fields } from '../../base/json';
import type { CallDetails, RecordedOutput, ReplyFacts, ReplyRecorder } from '../../capture/containers/container';
import type { RecordPart } from '../../capture/containers/records/record-part';
import type { FinishReason } from '../../protocols/normalized-response';
import type { CallWriter, ChoiceWriter, TextWriter } from '../../protocols/response-protocol';
import type { ResponseBuilder } from '../accumulate/response-builder';
import { protocolsFor } from '../demux/protocols';
import { diagnosisOfUnread } from './unread';

/** A framework passes on the finish reason of any provider, in its own spelling: `tool-calls`, `FinishReason.STOP`. */
function meaningOf(reason: string): FinishReason {
  const key = reason
    .replace(/.*\./, '')
    .replaceAll('-', '_')
    .toLowerCase()
    .replace(/^tool_call$/, 'tool_calls');
  const protocol = protocolsFor({}).find(({ finishReasons }) => Object.hasOwn(finishReasons, key));
  return protocol?.finishReasons[key] ?? 'other';
}

/** Writes what a container says of a reply to its builder. */
export class Recorder implements ReplyRecorder {
  private lastText: { type: string; writer: TextWriter } | undefined;
  private calls: Map<string | number, CallWriter> | undefined;

  constructor(
    readonly call: CallDetails,
    private readonly reply: ResponseBuilder,
    private readonly wantsOutput: boolean,
    readonly close: () => void,
  ) {}

  identify(id: unknown, model: unknown): void {
    this.reply.identify(id, model);
  }

  event(part: RecordPart, value: Fields = part.fields): void {
    const json = this.wantsOutput ? part.json : '';
    this.reply.read({ value, source: part.value, json, range: part.range, logContext: '', isStreamed: false });
  }

  add(part: RecordPart, facts: ReplyFacts): void {
    const { reply } = this;
    const { output = [], finishReason, usage, error, omission, choice: index = 0 } = facts;
    const [first] = output;
    const kind = error ? 'error' : first ? EVENT_KINDS[first.type] : finishReason ? 'finish' : 'other';
    reply.pass({ kind, data: this.wantsOutput ? part.json : '', range: part.range }, '');
    reply.identify(facts.id, reply.state.model ?? facts.model);
    for (const each of output) this.write(reply.choice(index), each, facts.isFragment ?? false);
    if (finishReason && !reply.choices.get(index)?.finishEvent)
      reply.choice(index).finish(finishReason, '', meaningOf(finishReason));
    const { counts } = reply.state;
    if (usage && (!counts || counts.isNormalized) && Object.values(usage).some(Boolean)) reply.setUsage(usage);
    reply.fail(error);
    if (omission) reply.report(diagnosisOfUnread(omission, part.range));
  }

  finish(): void {
    this.reply.end();
  }

  private write(choice: ChoiceWriter, output: RecordedOutput, isFragment: boolean): void {
    const last = isFragment && this.lastText?.type === output.type ? this.lastText : undefined;
    this.lastText = last;
    if ('text' in output) {
      if (output.text === '') return;
      this.lastText ??= { type: output.type, writer: choice.text(output.type) };
      this.lastText.writer.append(output.text);
    } else if (output.type === 'call') {
      this.calls ??= new Map();
      const key = output.index ?? output.id;
      const call = (isFragment && key !== '' && this.calls.get(key)) || choice.call();
      this.calls.set(key, call);
      call.id ??= output.id || null;
      call.name ||= output.name;
      if (!output.isRestated || call.arguments.text === '') call.arguments.append(output.arguments);
    } else choice.attach(() => output);
  }
}

const EVENT_KINDS = {
  text: 'text',
  refusal: 'text',
  reasoning: 'reasoning',
  call: 'tool',
  provider_tool: 'tool',
  unknown: 'other',
} as const;
