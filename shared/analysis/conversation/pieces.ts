// A reply and the assistant turn that replays it have the same native shape, so one reader serves both.
import { type Fields, isFields, textOf } from '../../base/json';
import { hashOf } from './fingerprint';

/** One thing in an assistant turn that should come back as it was sent. */
export interface Piece {
  /** A `signature` is any opaque data for the provider, such as redacted or encrypted reasoning. */
  kind: 'text' | 'reasoning' | 'signature' | 'call';
  /** Of the text without the white space at its ends. For a call, of its id. */
  hash: number;
  length: number;
  /** The tool that a call is for. */
  name?: string;
  /** The position of its block or item. Unset for a field of a message. */
  block?: number | undefined;
}

const REASONING_KEYS = new Set(['thinking', 'reasoning', 'reasoning_content']);
const SIGNATURE_KEYS = new Set(['signature', 'thoughtSignature', 'thought_signature', 'redactedContent']);
/** The key of the opaque data in a block of each type. */
const OPAQUE_BLOCKS = new Map<unknown, string>([
  ['redacted_thinking', 'data'],
  ['reasoning.encrypted', 'data'],
  ['reasoning', 'encrypted_content'],
]);
const REASONING_BLOCKS = /^reasoning(?:[._]text)?$|^thinking$/;
const CALL_TYPES = new Set<unknown>(['tool_use', 'function_call', 'custom_tool_call']);
/** A call stands under one of these keys. */
const CALL_KEYS = new Set(['tool_calls', 'toolUse', 'functionCall', 'function_call']);
/** Everything else is the model's own data, a summary that no provider reads back, or the result of a provider's tool. */
const NESTING_KEYS = new Set([
  ...CALL_KEYS,
  ...['content', 'parts', 'thinking', 'reasoning_details', 'reasoningContent', 'reasoningText'],
  ...['extra_content', 'google'],
]);
const THINK_TAGS = /^\s*<think>(.*?)<\/think>(.*)$/s;

const pieceOf = (kind: Piece['kind'], text: string): Piece => ({
  kind,
  hash: hashOf(text.trim()),
  length: text.length,
});

/** Google's Python SDK sends a signature back in the URL-safe alphabet. */
const inOneAlphabet = (base64: string): string =>
  base64
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/={1,2}$/, '');

function callOf(call: Fields): Piece {
  const name = textOf(isFields(call.function) ? call.function.name : call.name);
  return { ...pieceOf('call', textOf(call.call_id ?? call.id ?? call.toolUseId)), name };
}

/** The pieces of a message, an item, or a list of them, in their order. */
export function piecesOf(native: unknown): Piece[] {
  const pieces: Piece[] = [];
  let blocks = 0;

  function addText(text: string, isReasoning: boolean): void {
    const [, thought = '', rest = text] = THINK_TAGS.exec(text) ?? [];
    if (/\S/.test(thought)) pieces.push(pieceOf('reasoning', thought));
    if (/\S/.test(rest)) pieces.push(pieceOf(isReasoning ? 'reasoning' : 'text', rest));
  }

  function read(value: unknown, holder: string): void {
    if (Array.isArray(value)) for (const item of value) read(item, holder);
    if (!isFields(value)) return;
    const { type } = value;
    const first = pieces.length;
    if (CALL_TYPES.has(type) || CALL_KEYS.has(holder)) pieces.push(callOf(value));
    const isReasoning =
      value.thought === true || /^(?:reasoningText|thinking)$/.test(holder) || REASONING_BLOCKS.test(textOf(type));
    for (const [key, member] of Object.entries(value)) {
      if (typeof member !== 'string') {
        if (NESTING_KEYS.has(key)) read(member, key);
      } else if (SIGNATURE_KEYS.has(key) || OPAQUE_BLOCKS.get(type) === key) {
        if (member) pieces.push(pieceOf('signature', inOneAlphabet(member)));
      } else if (REASONING_KEYS.has(key)) addText(member, true);
      else if (key === 'text' || key === 'content') addText(member, isReasoning);
    }
    const isBlock = holder === 'content' || holder === 'parts' || (holder === '' && value.role === undefined);
    if (!isBlock) return;
    for (const piece of pieces.slice(first)) piece.block = blocks;
    blocks++;
  }

  read(native, '');
  return pieces;
}
