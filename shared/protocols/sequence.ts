import type { ReplyWriter } from './response-protocol';
import { wireMessages } from './wire-messages';

/** How many events back a copy is still recognized. */
const WINDOW = 256;

/** Follows the sequence numbers of a stream, and reports those that are missing, repeated or out of order. */
export class SequenceWatch {
  private highest = 0;
  private missing = 0;
  private firstGap = 0;
  /** The number and the content of recent events, each at its number modulo the window. */
  private readonly numbers: number[] = [];
  private readonly contents: unknown[] = [];

  /** @param first The number that the count starts from, if the protocol fixes it. */
  constructor(
    private readonly reply: ReplyWriter,
    private first?: number,
  ) {}

  /** @param content The event's text, or else its type. */
  isCopy(sequence: number, content: unknown): boolean {
    const { reply, highest, first } = this;
    const slot = sequence % WINDOW;
    const isKnown = this.numbers[slot] === sequence;
    // Some gateways give every event, or every delta, the number 0.
    const counts = first !== undefined && highest > first && sequence > 0;
    if (counts && isKnown && this.contents[slot] === content) {
      reply.note('fragments-resent', wireMessages.eventResent({ sequence: String(sequence) }));
      return true;
    }
    this.numbers[slot] = sequence;
    this.contents[slot] = content;
    this.first ??= sequence;
    if (first !== undefined && sequence > highest + 1) {
      if (this.missing === 0) this.firstGap = highest + 1;
      this.missing += sequence - highest - 1;
    } else if (sequence > 0 && sequence < highest) {
      if (!isKnown && this.missing > 0) this.missing--;
      const numbers = { sequence: String(sequence), previous: String(highest) };
      reply.note('events-irregular', wireMessages.eventOutOfOrder(numbers));
    }
    this.highest = Math.max(highest, sequence);
    return false;
  }

  /** Until the stream ends, a missing event may still come. */
  end(): void {
    const { missing: count, firstGap } = this;
    if (count > 0) this.reply.note('events-missing', wireMessages.sequenceGap({ count, sequence: String(firstGap) }));
  }
}
