import { numberOf } from '../base/json';
import type { FinishReason } from './normalized-response';
import type { ReplyWriter } from './response-protocol';
import { wireMessages } from './wire-messages';

interface Slot<Block> {
  block: Block;
  /** The type and the id that its opening event gave. Unset if it began with a delta. */
  opening: Opening | undefined;
  hasDeltas: boolean;
  isClosed: boolean;
  /** It was opened again after its end, so its deltas are copies. */
  isReplaying: boolean;
}

interface Opening {
  type: string;
  id: string;
}

const label = (index: unknown): { index: string } => ({ index: String(numberOf(index) ?? '?') });

/** The numbered blocks of a stream, each opened, filled and closed. Reports those that are missing or repeated. */
export class BlockOrder<Block> {
  private readonly slots = new Map<unknown, Slot<Block>>();
  /** Every index that an event named. */
  private readonly seen = new Set<unknown>();
  private hasHead = false;

  constructor(private readonly reply: ReplyWriter) {}

  /** The stream's first event was read. Without it, `head-missing` explains every gap. */
  begin(): void {
    this.hasHead = true;
  }

  at(index: unknown): Block | undefined {
    return this.slots.get(index)?.block;
  }

  /** Reads an opening event. Gives nothing if it repeats an earlier one. */
  open(index: unknown, opening: Opening, create: () => Block): Block | undefined {
    const slot = this.slots.get(index);
    const isSame = slot?.opening?.type === opening.type && slot.opening.id === opening.id;
    // Some gateways give every block the index 0, so a closed block is known again only by its id.
    if (isSame && (opening.id !== '' || !slot.isClosed)) {
      slot.isReplaying = slot.isClosed && slot.hasDeltas;
      this.reply.note('fragments-resent', wireMessages.blockResent(label(index)));
      return undefined;
    }
    if (slot && index !== undefined) this.reply.note('events-irregular', wireMessages.blockIndexReused(label(index)));
    return this.set(index, create(), opening);
  }

  /** Adds a block that begins with a delta. */
  set(index: unknown, block: Block, opening?: Opening): Block {
    this.slots.set(index, { block, opening, hasDeltas: !opening, isClosed: false, isReplaying: false });
    this.seen.add(index);
    return block;
  }

  /** Reads a delta, and says whether its content is new. */
  takesDelta(index: unknown): boolean {
    const slot = this.slots.get(index);
    if (!slot) return true;
    slot.hasDeltas = true;
    if (slot.isClosed && !slot.isReplaying) this.reply.note('events-irregular', wireMessages.textAfterClose());
    return !slot.isReplaying;
  }

  close(index: unknown): void {
    const slot = this.slots.get(index);
    if (slot) slot.isClosed = true;
    // Only the closing event is left of a block that was lost.
    else if (this.hasHead && index !== undefined)
      this.reply.note('events-irregular', wireMessages.blockMissing(label(index)));
    this.seen.add(index);
  }

  /** Frees the index of a block that the provider took back. */
  release(index: unknown): void {
    this.slots.delete(index);
    this.seen.add(index);
  }

  end(reason: FinishReason | undefined): void {
    const { reply, seen } = this;
    const indexes = [...seen].map(numberOf).filter((index) => index !== undefined);
    const afterGap = indexes.find((index) => index > 0 && !seen.has(index - 1));
    if (afterGap && this.hasHead) reply.note('events-missing', wireMessages.blockMissing(label(afterGap - 1)));
    // A reply that was stopped from outside need not close its last block.
    if (reason === 'length' || reason === 'content_filter' || reason === 'error') return;
    for (const [index, { opening, isClosed, hasDeltas }] of this.slots) {
      if (!opening || isClosed) continue;
      if (hasDeltas) reply.note('events-irregular', wireMessages.blockNotClosed(label(index)));
      else reply.note('events-missing', wireMessages.blockEmptyAndNotClosed(label(index)));
    }
  }
}
