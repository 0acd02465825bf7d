export interface ThinkSink {
  text(kind: 'text' | 'reasoning', text: string): void;
  /** A lone closing tag showed that all the text so far was reasoning. */
  reclassify(): void;
}

const OPEN = '<think>';
const CLOSE = '</think>';
/** Other models' special tokens count only as a pair that opens the text. */
const CLOSERS = new Map([
  [OPEN, CLOSE],
  ['◁think▷', '◁/think▷'],
  ['[THINK]', '[/THINK]'],
  ['<seed:think>', '</seed:think>'],
]);
const LEADING_TAGS = [...CLOSERS.keys(), CLOSE];
const OPENING_QUOTE = /(?:[`“‘「(\\]|[\s(=:,[]["'])$/;
const SENTENCE_END = /[.!?。] $/;

export const mayHoldTags = (text: string): boolean =>
  text.includes('think>') || LEADING_TAGS.some((tag) => text.slice(0, 100).includes(tag));

/** The length of the longest end of `text` that may be the start of `tag`. */
function partialLength(text: string, tag: string): number {
  const end = text.slice(1 - tag.length);
  const start = end.lastIndexOf(tag.charAt(0));
  return start >= 0 && tag.startsWith(end.slice(start)) ? end.length - start : 0;
}

/** Separates reasoning in `<think>` tags from the answer as fragments arrive, and leaves tags that the answer quotes. */
export class ThinkSplitter {
  /** `start`: nothing but white space since the start or the last block. */
  private section: 'start' | 'thinking' | 'answer' = 'start';
  private held = '';
  private heldSpace = '';
  private isAtBlockStart = true;
  private hadBlock = false;
  private hasOtherThinking = false;
  /** The answer has an opening tag that was left as text, or is JSON, so a closing tag is text too. */
  private quotesTags = false;
  /** The last two characters of the answer. */
  private previous = '\n';
  private closer = CLOSE;
  private backticks = 0;
  /** The length of the run of backticks that opened the code that we are in. */
  private codeFence = 0;

  constructor(
    private readonly sink: ThinkSink,
    startsInThinking = false,
  ) {
    if (startsInThinking) this.section = 'thinking';
  }

  /** A field such as `reasoning_content` has the thinking, so the host has already separated it. */
  noteOtherThinking(): void {
    this.hasOtherThinking = true;
    if (this.section === 'thinking' && !this.hadBlock && this.isAtBlockStart) this.section = 'start';
  }

  push(fragment: string): void {
    let text = this.held + fragment;
    this.held = '';
    while (text !== '') {
      if (this.section === 'start') text = this.readStart(text);
      else text = this.section === 'thinking' ? this.readThinking(text) : this.readAnswer(text);
    }
  }

  /** Gives up waiting for the rest of a tag. */
  flush(): void {
    const { held, heldSpace, section } = this;
    this.held = '';
    this.heldSpace = '';
    if (section === 'answer' && held === CLOSE) this.closeUnopened();
    else if (held || heldSpace) this.sink.text(section === 'thinking' ? 'reasoning' : 'text', heldSpace + held);
  }

  private readStart(text: string): string {
    const rest = text.trimStart();
    if (!this.hadBlock) this.heldSpace += text.slice(0, text.length - rest.length);
    const tag = LEADING_TAGS.find((candidate) => rest.startsWith(candidate));
    if (tag) {
      this.enter(tag === CLOSE ? 'start' : 'thinking', CLOSERS.get(tag));
      return rest.slice(tag.length);
    }
    if (LEADING_TAGS.some((candidate) => candidate.startsWith(rest))) {
      this.held = rest;
      return '';
    }
    const answer = this.heldSpace + rest;
    this.heldSpace = '';
    this.section = 'answer';
    this.quotesTags = rest[0] === '{';
    return answer;
  }

  private readThinking(text: string): string {
    if (this.isAtBlockStart) {
      const rest = text.trimStart();
      // A stream that was declared to start inside thinking may open the tag all the same.
      if (rest.startsWith(OPEN)) return rest.slice(OPEN.length);
      if (OPEN.startsWith(rest)) this.held = rest;
      else this.isAtBlockStart = false;
      return this.isAtBlockStart ? '' : rest;
    }
    const { closer } = this;
    const close = text.indexOf(closer);
    const end = close < 0 ? text.length - partialLength(text, closer) : close;
    const thought = text.slice(0, end).trimEnd();
    if (thought) this.sink.text('reasoning', this.heldSpace + thought);
    this.heldSpace = (thought ? '' : this.heldSpace) + text.slice(thought.length, end);
    if (close < 0) this.held = text.slice(end);
    else this.enter('start');
    return close < 0 ? '' : text.slice(close + closer.length);
  }

  private readAnswer(text: string): string {
    // Once thinking has ended, only a new block can matter; before that, only its end.
    const wanted = this.hadBlock ? OPEN : CLOSE;
    const at = this.quotesTags ? -1 : text.search(/<\/?think>/);
    if (at < 0) {
      const partial = this.quotesTags ? 0 : Math.max(partialLength(text, OPEN), partialLength(text, wanted));
      this.emitAnswer(text.slice(0, text.length - partial));
      this.held = text.slice(text.length - partial);
      return '';
    }
    this.emitAnswer(text.slice(0, at));
    const tag = text[at + 1] === '/' ? CLOSE : OPEN;
    const rest = text.slice(at + tag.length);
    this.endBackticks();
    const { previous } = this;
    const isQuoted = tag !== wanted || this.codeFence > 0 || OPENING_QUOTE.test(previous);
    const startsLine = previous.endsWith('\n');
    // Between words, or where a field gave the thinking, a closing tag must end its line to count.
    const isMention =
      (previous.endsWith(' ') && !SENTENCE_END.test(previous)) || (this.hasOtherThinking && !startsLine);
    if (!isQuoted && tag === OPEN && startsLine) {
      this.enter('thinking');
    } else if (!isQuoted && tag === CLOSE && isMention && rest === '') {
      this.held = CLOSE;
    } else if (!isQuoted && tag === CLOSE && (!isMention || rest[0] === '\n')) {
      this.closeUnopened();
    } else {
      this.quotesTags = tag === OPEN && !this.hadBlock;
      this.emitAnswer(tag);
    }
    return rest;
  }

  private closeUnopened(): void {
    this.sink.reclassify();
    this.enter('start');
  }

  private enter(section: 'start' | 'thinking', closer = CLOSE): void {
    this.closer = closer;
    this.section = section;
    this.heldSpace = '';
    this.hadBlock = true;
    this.isAtBlockStart = true;
    this.codeFence = 0;
  }

  private emitAnswer(text: string): void {
    if (text === '') return;
    this.sink.text('text', text);
    this.previous = (this.previous + text.slice(-2)).slice(-2);
    if (this.codeFence === 0 && this.backticks === 0 && !text.includes('`')) return;
    for (const [token] of text.matchAll(/`+|\n|[^`\n]+/g)) {
      if (token[0] === '`') this.backticks += token.length;
      else this.endBackticks();
      // Inline code ends with its line.
      if (token === '\n' && this.codeFence < 3) this.codeFence = 0;
    }
  }

  private endBackticks(): void {
    if (this.codeFence === 0) this.codeFence = this.backticks;
    else if (this.backticks >= this.codeFence) this.codeFence = 0;
    this.backticks = 0;
  }
}
