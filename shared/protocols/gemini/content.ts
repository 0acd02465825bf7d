import { type Fields, fieldsOf, isFields, listOf, textOf } from '../../base/json';
import { citation, inputOf } from '../response-fields';
import type { Attachment, CallWriter, ChoiceWriter, ReplyWriter, TextWriter } from '../response-protocol';
import { wireMessages } from '../wire-messages';
import { PartialArgs } from './partial-args';

const PROVIDER_TOOLS = ['executableCode', 'codeExecutionResult', 'toolCall', 'toolResponse'];
const PART_METADATA = new Set(['thought', 'thoughtSignature', 'partMetadata', 'videoMetadata', 'mediaResolution']);

/** The content of one candidate. */
export class Content {
  /** Each gives a part to send back. */
  private readonly parts: (() => Fields)[] = [];
  /** The text part that the next fragment continues. A signature closes it, as it must go back where it came. */
  private text: { writer: TextWriter; isThought: boolean; signature: string } | undefined;
  private call: { writer: CallWriter; args: PartialArgs; signature: string; hasArguments: boolean } | undefined;
  private readonly sources = new Set<string>();

  constructor(
    private readonly reply: ReplyWriter,
    readonly choice: ChoiceWriter,
  ) {}

  readPart(part: Fields): void {
    if (typeof part.text === 'string' && !part.functionCall) {
      this.readText(part.text, part.thought === true, textOf(part.thoughtSignature));
      return;
    }
    const name = Object.keys(part).find((key) => !PART_METADATA.has(key) && key !== 'text');
    this.text = undefined;
    if (isFields(part.functionCall)) this.readCall(part, part.functionCall);
    else if (name || part.thoughtSignature) this.parts.push(() => part);
    if (name && !part.functionCall) this.choice.attach(() => describe(part, name));
  }

  readSources({ citationMetadata, groundingMetadata }: Fields): void {
    const { citations, citationSources } = fieldsOf(citationMetadata);
    for (const native of [
      ...listOf(citations ?? citationSources),
      ...listOf(fieldsOf(groundingMetadata).groundingChunks),
    ].map(fieldsOf)) {
      const key = JSON.stringify(native);
      if (!this.sources.has(key))
        this.choice.attach(() =>
          citation(native, fieldsOf(native.web ?? native.retrievedContext ?? native.maps ?? native)),
        );
      this.sources.add(key);
    }
  }

  context(): Fields {
    return { role: 'model', parts: this.parts.map((part) => part()) };
  }

  private readText(fragment: string, isThought: boolean, signature: string): void {
    if (fragment === '' && signature === '') return;
    if (!this.text || this.text.isThought !== isThought || this.text.signature) {
      const text = { writer: this.choice.text(isThought ? 'reasoning' : 'text'), isThought, signature };
      this.text = text;
      this.parts.push(() => ({
        text: text.writer.text,
        ...(isThought && { thought: true }),
        ...signed(text.signature),
      }));
    }
    this.text.signature = signature;
    this.text.writer.append(fragment);
  }

  private readCall(part: Fields, { id, name, args, partialArgs, willContinue }: Fields): void {
    if (textOf(name)) {
      this.endOpenCall();
      const writer = this.choice.call();
      writer.id = textOf(id) || null;
      writer.name = textOf(name);
      const call = { writer, args: new PartialArgs(), signature: '', hasArguments: false };
      this.call = call;
      const hasAllArguments = !willContinue && !partialArgs;
      this.parts.push(() =>
        hasAllArguments
          ? part
          : {
              functionCall: { ...(writer.id && { id }), name, args: inputOf(writer.arguments) },
              ...signed(call.signature),
            },
      );
    }
    const { call } = this;
    if (!call) {
      if (args || partialArgs) this.reply.note('events-missing', wireMessages.callStartMissing());
      return;
    }
    call.signature ||= textOf(part.thoughtSignature);
    call.hasArguments ||= Boolean(args || partialArgs);
    if (args) call.writer.arguments.append(textOf(args) || this.reply.json(args));
    for (const argument of listOf(partialArgs)) call.writer.arguments.append(call.args.add(fieldsOf(argument)));
    if (!willContinue && !listOf(partialArgs).some((argument) => fieldsOf(argument).willContinue)) this.endCall();
  }

  /** Ends a call that said `willContinue` and never did. Without any arguments, it has lost them. */
  endOpenCall(): void {
    if (!this.call) return;
    const { writer, hasArguments } = this.call;
    const code = hasArguments ? 'events-irregular' : 'events-missing';
    this.reply.note(code, wireMessages.callNotClosed({ name: writer.name }));
    if (hasArguments) this.endCall();
  }

  private endCall(): void {
    this.call?.writer.arguments.append(this.call.args.end());
    this.call = undefined;
  }
}

const signed = (thoughtSignature: string): Fields => (thoughtSignature ? { thoughtSignature } : {});

function describe(native: Fields, name: string): Attachment {
  const media = native.inlineData ?? native.fileData;
  const transcript = textOf(fieldsOf(native.audioTranscription).text);
  if (media || native.audioTranscription)
    return { type: 'media', mime_type: textOf(fieldsOf(media).mimeType), ...(transcript && { transcript }), native };
  return { type: PROVIDER_TOOLS.includes(name) ? 'provider_tool' : 'unknown', name, native };
}
