import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import { snakeCase } from '../../base/key-case';
import type { Usage } from '../normalized-response';
import { ChatMessage } from '../openai-completions/message';
import { openaiUsage } from '../openai-completions/usage';
import { citation, sumOf, withWireKeys } from '../response-fields';
import type { EventClassification, ProtocolReader, ReplyWriter, ResponseProtocol } from '../response-protocol';
import { SequenceWatch } from '../sequence';
import { StreamMode } from './stream-mode';

export const response: ResponseProtocol = {
  recognize,
  createReader: (reply) => new Reader(reply),
  bodiesAreChunks: true,
  usage,
  finishReasons: { stop: 'stop', length: 'length', tool_calls: 'tool_calls', content_filter: 'content_filter' },
};

/** An application counts the tokens of each model that it called. */
function usage(native: Fields): Usage {
  const models = listOf(native.models).map(fieldsOf);
  const total = (key: string): number | undefined => sumOf(...models.map((model) => model[key]));
  return models.length > 0
    ? { input_tokens: total('input_tokens'), output_tokens: total('output_tokens') }
    : openaiUsage(native);
}

/** Until the end, the reason is the string "null". */
const finishOf = (choice: Fields): string => textOf(choice.finish_reason ?? choice.finishReason).replace(/^null$/, '');

/** With `result_format: "text"`, the output itself is the one choice. */
function choicesOf(output: Fields): Fields[] {
  const choices = listOf(output.choices).map(fieldsOf);
  if (choices.length > 0) return choices;
  const hasReason = 'finish_reason' in output || 'finishReason' in output;
  return hasReason ? [{ ...output, message: { content: output.text } }] : [];
}

function recognize(value: Fields): EventClassification | undefined {
  const { output } = value;
  // A trace may have a Chat Completions body as its `output`.
  if (!isFields(output) || output.object || output.id) return undefined;
  const id = textOf(value.request_id ?? value.requestId);
  const [first] = id || isFields(value.usage) ? choicesOf(output) : [];
  return isFields(first?.message) ? { stage: finishOf(first) ? 'output' : 'maybe-start', id } : undefined;
}

interface Choice {
  message: ChatMessage;
  mode: StreamMode;
  /** A multimodal model sends its content as a list, and wants it back so. This holds the parts that are not text. */
  media: Map<string, Fields> | undefined;
}

class Reader implements ProtocolReader {
  private readonly choices = new Map<number, Choice>();
  private readonly unfinished = new Set<number>();
  /** Every event repeats the tools that the provider ran so far, and may repeat its sources. */
  private readonly tools: Fields[] = [];
  private sources: readonly unknown[] = [];
  /** Events are numbered from 1. It is unset once one lacks its number, as that would look like a gap. */
  private sequence: SequenceWatch | undefined;

  constructor(private readonly reply: ReplyWriter) {
    this.sequence = new SequenceWatch(reply, 0);
  }

  read(native: Fields, eventId?: number): void {
    const { reply } = this;
    if (eventId === undefined) this.sequence = undefined;
    else if (this.sequence?.isCopy(eventId, JSON.stringify(native))) return;
    // The Java SDK prints camel case.
    const value = native.requestId ? withWireKeys(native, snakeCase) : native;
    const output = fieldsOf(value.output);
    reply.identify(value.request_id, output.model_name);
    const tokens = numberOf(fieldsOf(value.usage).output_tokens);
    for (const [position, choice] of choicesOf(output).entries())
      this.readChoice(choice, numberOf(choice.index) ?? position, tokens);
    if (output.tool_info || output.search_info) this.readTools(output);
    if (isFields(value.usage)) reply.usage(value.usage);
    if (this.unfinished.size > 0) return;
    // A cumulative stream loses nothing in a gap.
    if (!this.choices.get(0)?.mode.isCumulative) this.sequence?.end();
    reply.end();
  }

  context(index: number): unknown {
    const choice = this.choices.get(index);
    const turn = choice?.message.context();
    if (!turn || !choice?.media) return turn;
    return { ...turn, content: [...(turn.content ? [{ text: turn.content }] : []), ...choice.media.values()] };
  }

  private readChoice(native: Fields, index: number, tokens: number | undefined): void {
    const reason = finishOf(native);
    const known = this.choices.get(index);
    const choice = known ?? { message: this.createMessage(index), mode: new StreamMode(), media: undefined };
    this.choices.set(index, choice);
    const message = this.withPlainContent(fieldsOf(native.message), choice);
    if (!known && reason) choice.message.read(message, false);
    else {
      const { messages, replaces } = choice.mode.add(message, tokens);
      if (replaces) {
        choice.message.choice.discardText();
        choice.message = this.createMessage(index);
      }
      for (const increment of messages) choice.message.read(increment, true);
    }
    if (reason) {
      choice.message.choice.finish(reason);
      this.unfinished.delete(index);
    } else if (!known) this.unfinished.add(index);
  }

  private createMessage(index: number): ChatMessage {
    return new ChatMessage(this.reply, this.reply.choice(index));
  }

  private withPlainContent(message: Fields, choice: Choice): Fields {
    if (!Array.isArray(message.content)) return message;
    const parts = message.content.map(fieldsOf);
    choice.media ??= new Map();
    for (const native of parts.filter(({ text }) => typeof text !== 'string')) {
      const key = JSON.stringify(native);
      if (!choice.media.has(key)) choice.message.choice.attach(() => ({ type: 'media', native }));
      choice.media.set(key, native);
    }
    return { ...message, content: parts.map(({ text }) => textOf(text)).join('') };
  }

  private readTools({ tool_info, search_info }: Fields): void {
    const { tools } = this;
    const choice = this.reply.choice();
    for (const [position, tool] of listOf(tool_info).map(fieldsOf).entries()) {
      if (position >= tools.length)
        choice.attach(() => ({ type: 'provider_tool', name: textOf(tool.type), native: tools[position] }));
      tools[position] = tool;
    }
    const sources = listOf(fieldsOf(search_info).search_results);
    for (const source of sources.slice(this.sources.length)) choice.attach(() => citation(fieldsOf(source)));
    if (sources.length > this.sources.length) this.sources = sources;
  }
}
