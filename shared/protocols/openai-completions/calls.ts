import { type Fields, fieldsOf, isFields, isSameJson, numberOf, parseJson, textOf } from '../../base/json';
import type { CallWriter, ChoiceWriter, ReplyWriter } from '../response-protocol';
import { wireMessages } from '../wire-messages';

const ALWAYS_CHECKED_LENGTH = 4096;

interface Call {
  writer: CallWriter;
  /** Fields beside the standard ones, such as a thought signature. */
  extras: Fields;
  /** How long its arguments are, and how long they were when they were last found to be incomplete JSON. */
  length: number;
  checkedLength: number;
}

/** Puts the fragments of tool calls together. Ids and names are trusted before indexes, which hosts often get wrong. */
export class Calls {
  private readonly calls: Call[] = [];
  private readonly byId = new Map<string, Call>();
  private readonly byIndex = new Map<number, Call>();

  constructor(
    private readonly reply: ReplyWriter,
    private readonly choice: ChoiceWriter,
  ) {}

  /** @param isDelta False for a whole call, as in a body. */
  read(fragment: Fields, isDelta: boolean): void {
    const isCustom = fragment.custom !== undefined && fragment.custom !== null && !fragment.function;
    const body = fieldsOf(isCustom ? fragment.custom : fragment.function);
    const input = isCustom ? body.input : body.arguments;
    const isText = typeof input === 'string' || input === undefined || input === null;
    const text = isText ? textOf(input) : this.reply.json(input);
    const id = textOf(fragment.id);
    const name = textOf(body.name);
    const index = numberOf(fragment.index) ?? (textOf(fragment.index) ? Number(fragment.index) : undefined);
    if (!id && !name && !text && !fragment.extra_content) return;
    const call = (isDelta ? this.find(index, id, name, text) : undefined) ?? this.open(index, id, isDelta);
    const { writer } = call;
    if (id && !writer.id) this.byId.set(id, call);
    writer.id ||= id || null;
    if (name) this.name(call, name);
    if (id || name || fragment.extra_content) {
      const { index: _index, id: _id, type: _type, function: _function, custom: _custom, ...extras } = fragment;
      call.extras = {
        ...call.extras,
        ...Object.fromEntries(Object.entries(extras).filter(([, value]) => value !== null)),
      };
      writer.isFreeform ||= isCustom;
    }
    if (!isText) this.reply.note('arguments-not-text', wireMessages.argumentsAreObject({ name: writer.name }));
    call.length += text.length;
    writer.arguments.append(text);
  }

  get isSigned(): boolean {
    return this.calls.some(({ extras }) => extras.extra_content);
  }

  context(): Fields[] {
    return this.calls.map(({ writer: { id, name, isFreeform, arguments: input }, extras }) =>
      isFreeform
        ? { id, type: 'custom', custom: { name, input: input.text }, ...extras }
        : { id, type: 'function', function: { name, arguments: input.text || '{}' }, ...extras },
    );
  }

  /** The call that a fragment continues, or nothing if it begins one. */
  private find(index: number | undefined, id: string, name: string, text: string): Call | undefined {
    const latest = this.calls.at(-1);
    const atIndex = index === undefined ? latest : this.byIndex.get(index);
    const known = id ? (atIndex?.writer.id === id ? atIndex : this.byId.get(id)) : undefined;
    // Some hosts give every call the same id.
    if (known && !atIndex && name && (name !== known.writer.name || hasCompleteArguments(known))) return undefined;
    if (known) return isNext(known, name, text) ? undefined : known;
    if (!atIndex)
      return name || (id && (!text || !latest || hasCompleteArguments(latest)))
        ? undefined
        : this.shifted(latest, index);
    // The arguments of a later call may come under the index of the first.
    if (!id && text[0] === '{' && latest !== atIndex && latest?.length === 0 && hasCompleteArguments(atIndex)) {
      this.byIndex.set(index ?? 0, latest);
      return this.shifted(latest, index);
    }
    if (!id || !atIndex.writer.id) return isNext(atIndex, name, text) ? undefined : atIndex;
    const isMidway = name === atIndex.writer.name && text !== '' && (atIndex.length === 0 || text[0] !== '{');
    if (name && !isMidway) return undefined;
    this.reply.note('item-id-changed', wireMessages.callIdChanged({ name: atIndex.writer.name }));
    return atIndex;
  }

  private shifted(call: Call | undefined, index: number | undefined): Call | undefined {
    if (call) this.reply.note('tool-index-irregular', wireMessages.toolIndexChanged({ index: String(index) }));
    return call;
  }

  private open(index: number | undefined, id: string, isDelta: boolean): Call {
    const expected = this.calls.length;
    if (isDelta && index !== expected) {
      this.reply.note(
        'tool-index-irregular',
        index === undefined ? wireMessages.toolIndexMissing() : wireMessages.toolIndexUnexpected({ index, expected }),
      );
    }
    const call = { writer: this.choice.call(), extras: {}, length: 0, checkedLength: 0 };
    this.calls.push(call);
    if (id) this.byId.set(id, call);
    if (index !== undefined) this.byIndex.set(index, call);
    return call;
  }

  /** A name may come in pieces, or again with every fragment. */
  private name({ writer }: Call, name: string): void {
    if (name === writer.name) this.reply.note('fragments-resent', wireMessages.callNameResent({ name }));
    else writer.name = name.startsWith(writer.name) ? name : writer.name + name;
  }
}

/** Whether a named fragment begins another call, though neither its id nor its index says so. */
function isNext(call: Call, name: string, text: string): boolean {
  const { writer } = call;
  if (!name || !writer.name) return false;
  // Before any arguments, another name may be the next piece of the first.
  if (name !== writer.name) return call.length > 0 || (text[0] === '{' && !isPieceOf(writer.name, name));
  if ((text === '' ? writer.id !== null : text[0] !== '{') || !hasCompleteArguments(call)) return false;
  const sent = writer.arguments.text;
  return sent !== '{}' && !text.startsWith(sent) && !isSameJson(sent, text);
}

const isPieceOf = (start: string, piece: string): boolean =>
  piece.startsWith(start) || /[_.-]$/.test(start) || /^[_.A-Z-]/.test(piece);

function hasCompleteArguments(call: Call): boolean {
  // Parsing long arguments again at every fragment would take quadratic time.
  if (call.length === 0 || (call.length > ALWAYS_CHECKED_LENGTH && call.length < 1.1 * call.checkedLength))
    return false;
  const isJson = isFields(parseJson(call.writer.arguments.text));
  call.checkedLength = isJson ? 0 : call.length;
  return isJson;
}
