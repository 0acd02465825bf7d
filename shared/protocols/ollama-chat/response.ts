import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import type {
  EventClassification,
  ProtocolReader,
  ReplyWriter,
  ResponseProtocol,
  TextWriter,
} from '../response-protocol';
/** Reads /api/generate too, whose text stands beside `done` and not in a message. */
export const response: ResponseProtocol = {
  recognize,
  createReader: (reply) => new Reader(reply),
  bodiesAreChunks: true,
  usage: (native) => ({ input_tokens: numberOf(native.prompt_eval_count), output_tokens: numberOf(native.eval_count) }),
  finishReasons: { stop: 'stop', length: 'length', tool_calls: 'tool_calls' },
};

function recognize({ done, message, response, model, created_at }: Fields): EventClassification | undefined {
  const hasText = isFields(message) || typeof response === 'string';
  const isOurs =
    typeof done === 'boolean'
      ? (hasText && model !== undefined) || (created_at !== undefined && model !== undefined)
      : hasText && created_at !== undefined && model !== undefined;
  return isOurs ? { stage: done ? 'output' : 'maybe-start', model: textOf(model) } : undefined;
}

class Reader implements ProtocolReader {
  private content: TextWriter | undefined;
  private thinking: TextWriter | undefined;
  private readonly calls: Fields[] = [];

  constructor(private readonly reply: ReplyWriter) {}

  read(chunk: Fields): void {
    const { reply } = this;
    const choice = reply.choice();
    const { content = chunk.response, thinking, tool_calls, images, image } = fieldsOf(chunk.message ?? chunk);
    reply.identify(undefined, chunk.model);
    if (textOf(thinking)) {
      this.thinking ??= choice.text('reasoning');
      this.thinking.append(textOf(thinking));
    }
    if (textOf(content)) {
      this.content ??= choice.text('text');
      this.content.append(textOf(content));
    }
    for (const native of listOf(tool_calls).map(fieldsOf)) {
      const { name, arguments: input } = fieldsOf(native.function);
      const call = Object.assign(choice.call(), { id: textOf(native.id) || null, name: textOf(name) });
      call.arguments.append(isFields(input) ? reply.json(input) : textOf(input));
      this.calls.push(native);
    }
    for (const native of image ? [image] : listOf(images)) choice.attach(() => ({ type: 'media', native }));
    if (chunk.done !== true) return;
    reply.usage(chunk);
    choice.finish(textOf(chunk.done_reason) || 'stop');
    reply.end();
  }

  context(): unknown {
    return {
      role: 'assistant',
      content: this.content?.text ?? '',
      ...(this.thinking && { thinking: this.thinking.text }),
      ...(this.calls.length > 0 && { tool_calls: [...this.calls] }),
    };
  }
}
