import { type Fields, fieldsOf, listOf, textOf } from '../../base/json';

/** Once this many characters were repeated, it is not chance, as it is in `1`, `12`, `123`. */
const CERTAIN_REPEATS = 24;
const TEXT_KEYS = ['content', 'reasoning_content'];

/** The messages to read. With `replaces`, they replace all earlier ones. */
export interface Increments {
  messages: Fields[];
  replaces: boolean;
}

const callKey = (call: Fields, position: number, field: string): string => `${call.index ?? position} ${field}`;

/** Each text of a message that a stream can extend. */
function textsOf(message: Fields): Map<string, string> {
  const texts = new Map(TEXT_KEYS.map((key) => [key, textOf(message[key])]));
  for (const [position, call] of listOf(message.tool_calls).map(fieldsOf).entries()) {
    for (const [field, text] of Object.entries(fieldsOf(call.function)))
      texts.set(callKey(call, position, field), textOf(text));
  }
  return texts;
}

function without(message: Fields, known: ReadonlyMap<string, string>): Fields {
  const rest = (key: string, text: unknown): unknown =>
    typeof text === 'string' ? text.slice(known.get(key)?.length) : text;
  const tool_calls = listOf(message.tool_calls)
    .map(fieldsOf)
    .map((call, position) => ({
      index: position,
      ...call,
      function: Object.fromEntries(
        Object.entries(fieldsOf(call.function)).map(([field, text]) => [
          field,
          rest(callKey(call, position, field), text),
        ]),
      ),
    }));
  return { ...message, ...Object.fromEntries(TEXT_KEYS.map((key) => [key, rest(key, message[key])])), tool_calls };
}

/**
 * Without `incremental_output`, each event repeats all text so far. The response does not say which mode it is in,
 * so a stream counts as cumulative until an event contradicts that.
 */
export class StreamMode {
  private isIncremental = false;
  /** The messages so far, while the stream may still turn out to be incremental. */
  private held: Fields[] | undefined = [];
  private readonly known = new Map<string, string>();
  private repeats = 0;
  private tokens: number | undefined;

  get isCumulative(): boolean {
    return !this.isIncremental && this.repeats > 0;
  }

  /** @param tokens The output tokens so far, as the event counts them. */
  add(message: Fields, tokens: number | undefined): Increments {
    if (this.isIncremental) return { messages: [message], replaces: false };
    const { held, known } = this;
    const texts = textsOf(message);
    const pairs = [...known].map(([key, before]) => ({ before, now: texts.get(key) ?? '' }));
    const isUnchanged = [...texts].every(([key, text]) => text === (known.get(key) ?? ''));
    // "ha" and "ha" are two fragments if they count as twice the tokens.
    const isDoubled = isUnchanged && known.size > 0 && this.repeats === 0 && tokens === 2 * (this.tokens || Number.NaN);
    if (held && (isDoubled || pairs.some(({ before, now }) => !now.startsWith(before)))) {
      this.isIncremental = true;
      return this.repeats > 0
        ? { messages: [...held, message], replaces: true }
        : { messages: [message], replaces: false };
    }
    // A snapshot may revise its end, as when a character was incomplete.
    const replaces = pairs.some(({ before, now }) => now !== '' && !now.startsWith(before));
    if (replaces) known.clear();
    const increment = without(message, known);
    for (const [key, text] of texts) if (text) known.set(key, text);
    this.repeats += pairs.reduce((sum, { before }) => sum + before.length, 0);
    this.tokens = tokens;
    if (known.size > 0) held?.push(message);
    if (this.repeats >= CERTAIN_REPEATS && !isUnchanged) this.held = undefined;
    return { messages: [increment], replaces };
  }
}
