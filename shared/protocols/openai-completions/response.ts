import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import { snakeCase } from '../../base/key-case';
import { billingBeside } from '../billing';
import { HOST_SECTIONS } from '../host-fields';
import { citation, mergedCounts, withWireKeys } from '../response-fields';
import type { EventClassification, ProtocolReader, ReplyWriter, ResponseProtocol } from '../response-protocol';
import { wireMessages } from '../wire-messages';
import { ChatMessage } from './message';
import { openaiUsage, withHiddenThinking } from './usage';

export const response: ResponseProtocol = {
  recognize,
  createReader: (reply) => new Reader(reply),
  usage: openaiUsage,
  finishReasons: {
    stop: 'stop',
    eos: 'stop',
    eos_token: 'stop',
    end_turn: 'stop',
    stop_sequence: 'stop',
    normal: 'stop',
    length: 'length',
    max_tokens: 'length',
    model_length: 'length',
    model_context_window_exceeded: 'length',
    tool_calls: 'tool_calls',
    tool_call: 'tool_calls',
    tool_use: 'tool_calls',
    function_call: 'tool_calls',
    content_filter: 'content_filter',
    sensitive: 'content_filter',
    safety: 'content_filter',
    recitation: 'content_filter',
    refusal: 'content_filter',
    guardrail_intervened: 'content_filter',
    error: 'error',
    network_error: 'error',
    insufficient_system_resource: 'error',
  },
};

/** More choices than this, each with one chunk of text, are tokens that were numbered by mistake. */
const MAX_LIKELY_CHOICES = 8;

const indexOf = (choice: Fields): number => numberOf(choice.index) ?? 0;

function finishOf(choice: Fields): string {
  const reason = textOf(
    choice.finish_reason === undefined ? (choice.finishReason ?? choice.stop_reason) : choice.finish_reason,
  );
  return reason === 'null' ? '' : reason;
}

const hasOutput = (message: Fields): boolean =>
  Boolean(message.content || message.tool_calls || message.reasoning_content || message.reasoning);

function hostSectionOf(value: Fields): Fields | undefined {
  for (const key of HOST_SECTIONS) if (value[key]) return fieldsOf(value[key]);
  return undefined;
}

/** People often print only `response.choices[0]`. */
const isLoneChoice = (value: Fields): boolean =>
  'finish_reason' in value && 'index' in value && isFields(value.message);

function recognizeWithoutChoice(value: Fields, id: string): EventClassification | undefined {
  const { choices, object, usage } = value;
  if (isLoneChoice(value)) return recognize({ choices: [value] });
  const isNamed = typeof object === 'string' && /^(?:chat\.completion|text_completion)/.test(object);
  const isBare =
    Array.isArray(choices) && ['usage', 'model', 'prompt_filter_results', 'cost'].some((key) => key in value);
  if (isNamed || isBare)
    return { stage: object === 'chat.completion' && !usage ? 'body' : 'other', id, mayBeChunk: true };
  return isFields(usage) && 'prompt_tokens' in usage && !value.data && Object.keys(value).length < 5
    ? { stage: 'filler' }
    : undefined;
}

/** Whether a choice that has a delta and a message is to be read by its message. */
const isRestated = (choice: Fields): boolean =>
  finishOf(choice) !== '' || (!hasOutput(fieldsOf(choice.delta)) && hasOutput(fieldsOf(choice.message)));

function recognize(value: Fields): EventClassification | undefined {
  const { choices, object } = value;
  const choice = Array.isArray(choices) ? choices[0] : undefined;
  const id = textOf(value.id);
  if (!isFields(choice)) return recognizeWithoutChoice(value, id);
  const { delta } = choice;
  if (isFields(delta) && (object !== 'chat.completion' || !choice.message || !isRestated(choice))) {
    // Some hosts give each choice an id of its own, but only the first can begin a response.
    const isOpener = delta.role && !choice.index && !finishOf(choice) && (hasOutput(delta) || !value.usage);
    return { stage: isOpener ? 'maybe-start' : hasOutput(delta) ? 'output' : 'other', id };
  }
  if ((choice.message !== undefined || Array.isArray(choice.messages)) && object !== 'chat.completion.chunk')
    return { stage: 'body', id, mayBeChunk: true };
  // A text completion has the same shape as each of its chunks.
  if (
    typeof choice.text === 'string' &&
    (object || ['finish_reason', 'stop_reason', 'index'].some((key) => key in choice))
  ) {
    return { stage: object === 'completion.chunk' || choice.text === '' ? 'other' : 'maybe-start', id };
  }
  return 'finish_reason' in choice || 'delta' in choice || 'message' in choice ? { stage: 'other', id } : undefined;
}

class Reader implements ProtocolReader {
  private readonly messages = new Map<number, ChatMessage>();
  private readonly finishes = new Map<number, string>();
  /** The chunks so far, while each has had the index after that of the last. */
  private risingChoices: Fields[] | undefined = [];
  private countsTokens = false;
  private hasSources = false;
  private hasDeltas = false;
  private counts: Fields | undefined;

  constructor(private readonly reply: ReplyWriter) {}

  read(native: Fields): void {
    const { reply } = this;
    const first = fieldsOf(listOf(native.choices)[0]);
    // Some SDKs use camel case: `finishReason`.
    const value = first.finishReason === undefined ? native : withWireKeys(native, snakeCase);
    reply.identify(value.id, value.model);
    const choices = !value.choices && isLoneChoice(value) ? [value] : listOf(value.choices);
    for (let position = 0; position < choices.length; position++) {
      const given = fieldsOf(choices[position]);
      const choice = given.messages && !given.message ? this.withLastMessage(given, position) : given;
      const isFullMessage = isFields(choice.message) && (!choice.delta || (!this.hasDeltas && isRestated(choice)));
      if (this.risingChoices) this.watchIndexes(this.risingChoices, choice, choices.length === 1 && !isFullMessage);
      const index = isFullMessage && choices.length > 1 ? position : (numberOf(choice.index) ?? position);
      this.readChoice(choice, this.countsTokens ? 0 : index, isFullMessage);
    }
    const section = hostSectionOf(value);
    const usage = value.usage ?? first.usage ?? section?.usage;
    if (isFields(usage)) this.readUsage(usage, native, choices.length === 0 || finishOf(first) !== '');
    if (section) reply.fail(section.error);
    if (value.citations && !this.hasSources) this.readSources(value);
  }

  context(choice: number): unknown {
    return this.messages.get(choice)?.context();
  }

  /** A host that runs tools itself may list each step in `messages`. The last one is the reply. */
  private withLastMessage(choice: Fields, position: number): Fields {
    const messages = listOf(choice.messages).map(fieldsOf);
    for (const native of messages.slice(0, -1)) {
      const [call] = listOf(native.tool_calls);
      const name = textOf(fieldsOf(fieldsOf(call).function).name ?? native.name ?? native.role);
      this.reply.choice(position).attach(() => ({ type: 'provider_tool', name, native }));
    }
    return { ...choice, message: messages.at(-1) };
  }

  private readUsage(usage: Fields, event: Fields, isLast: boolean): void {
    // Until the end, some hosts send only zeros.
    if (!isLast && !Object.values(usage).some(numberOf)) return;
    this.counts = this.counts ? mergedCounts(this.counts, usage) : usage;
    const counts = isLast && this.messages.get(0)?.isSigned ? withHiddenThinking(this.counts) : this.counts;
    this.reply.usage(counts, billingBeside(event));
  }

  private readChoice(choice: Fields, index: number, isFullMessage: boolean): void {
    const { reply } = this;
    let message = this.messages.get(index);
    if (!message) {
      message = new ChatMessage(reply, reply.choice(index));
      this.messages.set(index, message);
    }
    const delta = fieldsOf(isFullMessage ? choice.message : choice.delta);
    if (!isFullMessage || !this.hasDeltas) message.read(delta, !isFullMessage);
    if (this.hasDeltas && choice.message && finishOf(choice)) message.readRestated(fieldsOf(choice.message));
    this.hasDeltas ||= !isFullMessage && Boolean(delta.content || delta.tool_calls);
    if (choice.text && !delta.content && !choice.delta && !isFullMessage) message.readText(textOf(choice.text));
    const earlier = this.finishes.size > 0 && (delta.content || delta.tool_calls) ? this.finishes.get(index) : '';
    if (earlier && !isFullMessage)
      reply.note('output-after-finish', wireMessages.outputAfterFinish({ reason: earlier }));
    if (choice.error) reply.fail(choice.error);
    const reason = finishOf(choice);
    // A trailing chunk may say `stop` after the true reason.
    if (!reason || (reason === 'stop' && !earlier && this.finishes.has(index))) return;
    this.finishes.set(index, reason);
    const hosts = textOf(choice.native_finish_reason);
    message.choice.finish(reason, hosts === reason ? '' : hosts);
  }

  private watchIndexes(risingChoices: Fields[], choice: Fields, isLoneDelta: boolean): void {
    const index = indexOf(choice);
    const previous = risingChoices.at(-1);
    const hasText = Object.entries(fieldsOf(choice.delta)).some(([key, field]) => key !== 'role' && field);
    const climbs =
      !previous || (index === indexOf(previous) + 1 && !finishOf(previous) && (hasText || finishOf(choice)));
    this.risingChoices = isLoneDelta && climbs ? risingChoices : undefined;
    if (!this.risingChoices) return;
    const isEnd = finishOf(choice) !== '' && risingChoices.length >= (risingChoices[0]?.index ? 1 : 2);
    if (!isEnd && risingChoices.length < MAX_LIKELY_CHOICES) {
      risingChoices.push(choice);
      return;
    }
    this.risingChoices = undefined;
    this.countsTokens = true;
    this.reply.note('choice-index-irregular', wireMessages.choiceIndexRises());
    for (const earlier of risingChoices.filter(({ index }) => index)) {
      this.reply.dropChoice(indexOf(earlier));
      this.readChoice(earlier, 0, false);
    }
  }

  /** Some hosts list their sources beside the choices, again in every chunk. */
  private readSources({ citations, search_results }: Fields): void {
    for (const source of listOf(search_results ?? citations)) {
      this.hasSources = true;
      this.reply.choice(0).attach(() => citation(isFields(source) ? source : { url: source }));
    }
  }
}
