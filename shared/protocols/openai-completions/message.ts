import { type Fields, fieldsOf, isFields, listOf, textOf } from '../../base/json';
import { citation, REDACTED } from '../response-fields';
import type { ChoiceWriter, ReplyWriter, TextWriter } from '../response-protocol';
import { StreamedAudio } from '../streamed-audio';
import { wireMessages } from '../wire-messages';
import { Calls } from './calls';
import { opensThought, readThought } from './flagged-thoughts';
import { RestartWatch } from './restart';

/** Where hosts put readable thinking. */
const REASONING_FIELDS = new Set(['reasoning_content', 'reasoning', 'reasoning_text', 'thinking']);
/** Opaque fields that a host wants back with the turn. */
const REPLAYED_FIELD = /signature|encrypted|opaque/;

interface Detail {
  fields: Fields;
  textKey: string;
  text: TextWriter | undefined;
}

/** The message of one choice, from a body or from deltas. */
export class ChatMessage {
  private content: TextWriter | undefined;
  private refusal: TextWriter | undefined;
  private readonly reasoning = new Map<string, TextWriter>();
  /** Entries of `reasoning_details` and of `thinking_blocks`. */
  private readonly details = new Map<string, Detail[]>();
  /** Thinking that came as parts of the content. */
  private thinking: TextWriter | undefined;
  private signature = '';
  private isSummary = false;
  private openThought: TextWriter | undefined;
  private calls: Calls | undefined;
  private legacyCall: Calls | undefined;
  private audio: StreamedAudio | undefined;
  private readonly replayed = new Map<string, unknown>();
  private readonly restarts = new RestartWatch();

  constructor(
    private readonly reply: ReplyWriter,
    readonly choice: ChoiceWriter,
  ) {}

  read(message: Fields, isDelta: boolean): void {
    if (isDelta && this.restarts.isRestart(message))
      this.reply.note('stream-restarted', wireMessages.streamRestarted());
    // Reasoning goes before the answer, whatever the order of the keys.
    for (const key in message) {
      if (key !== 'content' && key !== 'role' && message[key] !== null)
        this.readBeforeContent(key, message[key], isDelta);
    }
    const { content, tool_calls, function_call } = message;
    if (typeof content === 'string') this.readContent(content, message.extra_content);
    else if (content) for (const part of Array.isArray(content) ? content : [content]) this.readPart(part);
    if (tool_calls) this.readCalls(tool_calls, isDelta);
    if (isFields(function_call) && !this.calls && (function_call.name || function_call.arguments)) {
      this.legacyCall ??= new Calls(this.reply, this.choice);
      this.legacyCall.read({ index: 0, function: function_call }, isDelta);
    }
    if (message.annotations) {
      for (const note of listOf(message.annotations).map(fieldsOf)) {
        this.choice.attach(() => citation(note, fieldsOf(note[textOf(note.type)] ?? note)));
      }
    }
  }

  /** After deltas, a whole message repeats them, but may hold calls that they lacked. */
  readRestated({ tool_calls }: Fields): void {
    if (tool_calls && !this.calls) this.readCalls(tool_calls, false);
  }

  /** Whether it holds opaque traces of thinking. */
  get isSigned(): boolean {
    return this.replayed.size > 0 || this.calls?.isSigned === true;
  }

  readText(text: string): void {
    if (text === '') return;
    this.content ??= this.choice.text('text');
    this.content.append(text);
  }

  context(): Fields {
    const text = this.content?.text ?? '';
    const calls = this.calls?.context() ?? [];
    const legacyCall = this.legacyCall?.context()[0]?.function;
    const thinking = this.thinking && this.thinkingPart(this.thinking.text);
    const plain = text || (calls.length > 0 || legacyCall || this.audio || this.refusal ? null : '');
    const entryOf = ({ fields, textKey, text }: Detail): Fields =>
      text ? { ...fields, [textKey]: text.text } : fields;
    const message: Record<string, unknown> = {
      role: 'assistant',
      content: thinking ? [thinking, ...(text ? [{ type: 'text', text }] : [])] : plain,
    };
    for (const [field, writer] of this.reasoning) message[field] = writer.text;
    for (const [field, details] of this.details) message[field] = details.map(entryOf);
    for (const [field, value] of this.replayed) message[field] = value;
    if (this.refusal) message.refusal = this.refusal.text;
    if (this.audio) message.audio = { id: this.audio.fields.id };
    if (calls.length > 0) message.tool_calls = calls;
    if (legacyCall !== undefined) message.function_call = legacyCall;
    return message;
  }

  private readContent(content: string, extras: unknown): void {
    if (extras && opensThought(content, extras)) this.openThought ??= this.choice.text('reasoning', 'extra_content');
    const answer = this.openThought ? readThought(content, this.openThought) : content;
    if (answer === undefined) return;
    this.openThought = undefined;
    this.readText(answer);
  }

  private readCalls(calls: unknown, isDelta: boolean): void {
    for (const call of Array.isArray(calls) ? calls : [calls]) {
      this.calls ??= new Calls(this.reply, this.choice);
      this.calls.read(fieldsOf(call), isDelta);
    }
  }

  private readBeforeContent(key: string, value: unknown, isDelta: boolean): void {
    const thought = isFields(value) ? value.text : value;
    if (typeof thought === 'string' && REASONING_FIELDS.has(key)) {
      let writer = this.reasoning.get(key);
      if (!writer) {
        writer = this.choice.text('reasoning', key);
        this.reasoning.set(key, writer);
      }
      writer.append(thought);
      return;
    }
    switch (key) {
      case 'tool_calls':
        return;
      case 'reasoning_details':
      case 'thinking_blocks':
        for (const entry of listOf(value)) this.readDetail(key, fieldsOf(entry), isDelta);
        return;
      case 'refusal':
        this.readRefusal(textOf(value));
        return;
      case 'audio':
        if (isFields(value) && Object.values(value).some(Boolean)) this.readAudio(value);
        return;
      case 'images':
        for (const native of listOf(value))
          this.choice.attach(() => ({ type: 'media', ...mimeTypeOf(native), native }));
        return;
      case 'executed_tools':
        for (const native of listOf(value).map(fieldsOf)) {
          this.choice.attach(() => ({ type: 'provider_tool', name: textOf(native.name ?? native.type), native }));
        }
        return;
      case 'extra_content':
        // `{ google: { thought: true } }` describes one delta, so it is not sent back with the turn.
        if (!/^\{"\w+":\{"thought":true\}\}$/.test(JSON.stringify(value))) this.replayed.set(key, value);
        return;
      default:
        if (value && REPLAYED_FIELD.test(key)) this.replayed.set(key, value);
    }
  }

  private readRefusal(text: string): void {
    if (text === '') return;
    this.refusal ??= this.choice.text('refusal');
    this.refusal.append(text);
  }

  private readPart(native: unknown): void {
    const part = fieldsOf(native);
    const type = textOf(part.type);
    if (typeof native === 'string') this.readText(native);
    else if (type === 'thinking' || type === 'reasoning') {
      const pieces = [part.thinking ?? part.summary ?? part.text].flat();
      this.thinking ??= this.choice.text('reasoning', 'content');
      this.thinking.append(pieces.map((piece) => textOf(piece) || textOf(fieldsOf(piece).text)).join(''));
      this.isSummary ||= Boolean(part.summary);
      this.signature += [part, ...pieces].map((piece) => textOf(fieldsOf(piece).signature)).join('');
    } else if (type === 'refusal') this.readRefusal(textOf(part.refusal));
    else if (typeof part.text === 'string') this.readText(part.text);
    else if (/image|audio|video|file/.test(type))
      this.choice.attach(() => ({ type: 'media', ...mimeTypeOf(part), native }));
    else this.choice.attach(() => (type === 'reference' ? citation(part) : { type: 'unknown', name: type, native }));
  }

  /** A delta continues the last entry if it has the same type and index, and no signature has closed that. */
  private readDetail(field: string, entry: Fields, isDelta: boolean): void {
    const details = this.details.get(field) ?? [];
    this.details.set(field, details);
    const textKey = ['text', 'summary', 'thinking'].find((key) => typeof entry[key] === 'string');
    const text = textKey ? textOf(entry[textKey]) : '';
    let detail = details.at(-1);
    const last = detail?.fields;
    const isSame =
      last && last.type === entry.type && last.index === entry.index && !(last.signature && text) && !entry.data;
    if (!detail || !isDelta || !isSame) {
      detail = { fields: entry, textKey: 'text', text: undefined };
      details.push(detail);
      if (entry.data) this.choice.attach(() => REDACTED);
    } else if (entry.signature || entry.id !== last.id) {
      detail.fields = { ...last, ...Object.fromEntries(Object.entries(entry).filter(([, value]) => value)) };
    }
    if (!textKey) return;
    detail.textKey = textKey;
    detail.text ??= this.choice.text('reasoning', field);
    // The entry that brings the signature may bring the whole text again.
    if (!entry.signature || text !== detail.text.text) detail.text.append(text);
  }

  private readAudio(fields: Fields): void {
    this.audio ??= new StreamedAudio(this.choice, this.reply.retains);
    this.audio.add(fields);
  }

  /** Thinking goes back in the shape that it came in. */
  private thinkingPart(text: string): Fields {
    const { signature } = this;
    return this.isSummary && signature
      ? { type: 'reasoning', summary: [{ type: 'summary_text', text, signature }] }
      : { type: 'thinking', thinking: [{ type: 'text', text }], ...(signature && { signature }) };
  }
}

function mimeTypeOf(part: unknown): { mime_type?: string } {
  const mimeType = /^data:([\w/+.-]+)/.exec(textOf(fieldsOf(fieldsOf(part).image_url).url))?.[1];
  return mimeType ? { mime_type: mimeType } : {};
}
