import { QuoteContext } from './quote-context';
import { FREE_MARKERS, type ThinkMarker } from './think-markers';

type Kind = 'text' | 'reasoning';
/** A reading of the tags that may be wrong, or that other clients do not share. */
export type ThinkGuess = 'think-tag-unopened' | 'think-tag-unclosed' | 'think-tag-in-answer';

export interface ThinkSink {
  text(kind: Kind, text: string): void;
  /** All the text of the other kind so far is of this kind. */
  reclassify(to: Kind): void;
  guess(code: ThinkGuess): void;
}

export interface ThinkOptions {
  markers: readonly ThinkMarker[];
  startsInThinking: boolean;
}

const FREE_OPENERS = FREE_MARKERS.map(({ open }) => open);
const FREE_CLOSERS = FREE_MARKERS.map(({ close }) => close);
const FREE_TAGS = [...FREE_OPENERS, ...FREE_CLOSERS];
const LONGEST_TAG = 20;

/** The first of the tags in a text. If only the start of one ends the text, `tag` is unset. */
function findTag(text: string, tags: readonly string[]): { at: number; tag?: string } {
  const first = tags[0]?.charAt(0) ?? '';
  for (let at = text.indexOf(first); at >= 0; at = text.indexOf(first, at + 1)) {
    const tag = tags.find((candidate) => text.startsWith(candidate, at));
    if (tag) return { at, tag };
    if (text.length - at < LONGEST_TAG && tags.some((candidate) => candidate.startsWith(text.slice(at)))) return { at };
  }
  return { at: text.length };
}

/** Separates reasoning in think tags from the answer as fragments arrive, and leaves the tags that either one quotes. */
export class ThinkSplitter {
  /** `start`: nothing but white space since the start or the last block. */
  private section: 'start' | 'thinking' | 'answer' = 'start';
  private held = '';
  private heldSpace = '';
  private isAtBlockStart = true;
  private hadBlock = false;
  private hasOtherThinking = false;
  /** The answer has an opening tag that was left as text, or is JSON, so all later tags are text too. */
  private quotesTags = false;
  /** The block is written as `<think> … </think>`, so a space before its end is normal. */
  private isSpaced = false;
  /** The tags that matter inside the current block. The prompt may have opened any of the free ones. */
  private blockTags: readonly string[] = FREE_TAGS;
  private context = new QuoteContext();

  constructor(
    private readonly sink: ThinkSink,
    private readonly options: ThinkOptions,
  ) {
    if (options.startsInThinking) this.section = 'thinking';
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
      else if (this.section === 'answer') text = this.readAnswer(text);
      else text = this.isAtBlockStart ? this.readBlockStart(text) : this.readThinking(text);
    }
  }

  /**
   * Gives up waiting for the rest of a tag.
   * @param hasStopped The model ended its turn by itself, and made no call.
   */
  flush(hasStopped: boolean): void {
    const { held, heldSpace, section } = this;
    this.held = '';
    this.heldSpace = '';
    if (section === 'answer' && FREE_CLOSERS.includes(held)) this.closeUnopened();
    else if (section === 'thinking' && this.isCloser(held.trimEnd())) this.enter('start');
    else if (held || heldSpace) this.sink.text(section === 'thinking' ? 'reasoning' : 'text', heldSpace + held);
    // Only the option said that the text is thinking, and no tag has confirmed it.
    const isAssumed = this.section === 'thinking' && !this.hadBlock && !this.isAtBlockStart;
    if (!isAssumed || !hasStopped || this.hasOtherThinking) return;
    this.section = 'answer';
    this.sink.reclassify('text');
    this.sink.guess('think-tag-unclosed');
  }

  private readStart(text: string): string {
    const rest = text.trimStart();
    if (!this.hadBlock) this.heldSpace += text.slice(0, text.length - rest.length);
    const { markers } = this.options;
    const marker = markers.find(({ open }) => rest.startsWith(open));
    const tag = marker?.open ?? FREE_CLOSERS.find((close) => rest.startsWith(close));
    if (tag) {
      this.enter(marker ? 'thinking' : 'start', marker);
      return rest.slice(tag.length);
    }
    if (markers.some(({ open }) => open.startsWith(rest)) || FREE_CLOSERS.some((close) => close.startsWith(rest))) {
      this.held = rest;
      return '';
    }
    const answer = this.heldSpace + rest;
    this.heldSpace = '';
    this.section = 'answer';
    this.quotesTags = rest[0] === '{';
    return answer;
  }

  private readBlockStart(text: string): string {
    const rest = text.trimStart();
    this.isSpaced ||= text[0] === ' ';
    // A stream that was declared to start inside thinking may open the tag all the same.
    const { markers } = this.options;
    const marker = markers.find(({ open }) => rest.startsWith(open));
    if (marker) {
      this.enter('thinking', marker);
      return rest.slice(marker.open.length);
    }
    this.isAtBlockStart = markers.some(({ open }) => open.startsWith(rest));
    if (this.isAtBlockStart) this.held = rest;
    return this.isAtBlockStart ? '' : rest;
  }

  private readThinking(text: string): string {
    const { at, tag } = findTag(text, this.blockTags);
    this.emitThought(text.slice(0, at));
    const rest = text.slice(at + (tag?.length ?? 0));
    const isCloser = tag !== undefined && this.isCloser(tag);
    const isQuoted = isCloser ? this.isQuotedInThinking(rest) : true;
    if (!tag || isQuoted === undefined) {
      this.held = text.slice(at);
      return '';
    }
    if (isQuoted) {
      this.emitThought(tag);
      this.context.hasOpenTag = !isCloser;
    } else this.enter('start');
    return rest;
  }

  /** Whether the reasoning only mentions its closing tag. Undefined until enough of what follows has arrived. */
  private isQuotedInThinking(rest: string): boolean | undefined {
    const { isInCode, isAfterQuote, isBetweenWords, hasOpenTag } = this.context;
    if (hasOpenTag && (isInCode || isBetweenWords)) return true;
    // Reasoning may leave a backtick or a quote open, so the closing one must follow at once.
    if (isInCode || isAfterQuote) {
      const isFence = /^`{1,2}$/.test(rest) && !isAfterQuote;
      return rest === '' || isFence ? undefined : isAfterQuote ? /^[`"'”’」)*]/.test(rest) : /^`(?!``)/.test(rest);
    }
    if (!isBetweenWords || this.isSpaced) return false;
    // As in "the tag </think> closes it".
    return rest === '' || rest === ' ' ? undefined : /^(?: [a-z]|[,.;])/.test(rest);
  }

  private readAnswer(text: string): string {
    // Once thinking has ended, only a new block can matter.
    const { at, tag } = this.quotesTags ? { at: text.length } : findTag(text, this.hadBlock ? FREE_OPENERS : FREE_TAGS);
    this.emitAnswer(text.slice(0, at));
    if (!tag) {
      this.held = text.slice(at);
      return '';
    }
    const rest = text.slice(at + tag.length);
    const { isInCode, isAfterQuote, isAfterColon, isBetweenWords, startsLine } = this.context;
    const isQuoted = isInCode || isAfterQuote;
    const opened = FREE_MARKERS.find(({ open }) => open === tag);
    // Between words, or where a field gave the thinking, a closing tag must end its line to count.
    const isMention = isBetweenWords || (this.hasOtherThinking && !startsLine);
    if (opened && this.hadBlock && !isQuoted && startsLine && !isAfterColon) {
      this.sink.guess('think-tag-in-answer');
      this.enter('thinking', opened);
    } else if (opened || isQuoted) {
      this.quotesTags = opened !== undefined && (!this.hadBlock || (startsLine && !isQuoted));
      this.emitAnswer(tag);
    } else if (isMention && rest === '') this.held = tag;
    else if (!isMention || rest[0] === '\n') this.closeUnopened();
    else this.emitAnswer(tag);
    return rest;
  }

  private isCloser(tag: string): boolean {
    return this.blockTags === FREE_TAGS ? FREE_CLOSERS.includes(tag) : tag === this.blockTags[1];
  }

  private closeUnopened(): void {
    this.sink.reclassify('reasoning');
    this.sink.guess('think-tag-unopened');
    this.enter('start');
  }

  private enter(section: 'start' | 'thinking', marker?: ThinkMarker): void {
    if (marker) this.blockTags = [marker.open, marker.close];
    this.section = section;
    this.heldSpace = '';
    this.hadBlock = true;
    this.isAtBlockStart = true;
    this.isSpaced = false;
    this.context = new QuoteContext();
  }

  /** White space is held back, as it is dropped before the closing tag. */
  private emitThought(text: string): void {
    const thought = text.trimEnd();
    if (thought) this.sink.text('reasoning', this.heldSpace + thought);
    this.heldSpace = (thought ? '' : this.heldSpace) + text.slice(thought.length);
    this.context.add(text);
  }

  private emitAnswer(text: string): void {
    if (text === '') return;
    this.sink.text('text', text);
    this.context.add(text);
  }
}
