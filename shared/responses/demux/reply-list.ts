import { isBefore } from '../../base/finding';
import { ResponseBuilder, type ResponseStart } from '../accumulate/response-builder';
import type { ReadOptions } from '../options';

/** A response is settled once this many others have begun since its last event. */
const PATIENCE = { finished: 500, unfinished: 10_000 };
const SETTLE_INTERVAL = 100;

/** The responses that later input may still change. A builder is large, so a long log cannot keep them all. */
export class ReplyList {
  private replies: ResponseBuilder[] = [];
  /** Those that are sure to be results, in the order in which they became so. */
  private confirmed: ResponseBuilder[] = [];
  /** The replies of containers, and whether each is closed. */
  private readonly adopted = new Map<ResponseBuilder, boolean>();
  private settledResults = 0;
  private added = 0;

  /** @param onSettled Gets the responses that leave the list. Those with output are the next results, in order. */
  constructor(
    private readonly options: ReadOptions,
    private readonly onSettled: (replies: ReadonlySet<ResponseBuilder>) => void,
    private readonly takeOuterIndex?: (reply: ResponseBuilder) => number,
  ) {}

  /** In the order of their first appearance. */
  get all(): readonly ResponseBuilder[] {
    return this.replies;
  }

  /** Those that are results as if the input ended here. An opening chunk is one only if there is nothing else. */
  get results(): ResponseBuilder[] {
    if (this.settledResults + this.confirmed.length === 0) return this.replies.slice(-1);
    return this.inOrder.filter(({ state }) => state.hasOutput);
  }

  add(start: ResponseStart): ResponseBuilder {
    const reply = new ResponseBuilder(start, this.options, (sure) => this.takeIndex(sure));
    this.append(reply);
    return reply;
  }

  /** Adds a reply that a container holds, and gives its index. Nothing in the log can continue it. */
  adopt(reply: ResponseBuilder): number {
    this.append(reply);
    this.adopted.set(reply, false);
    return this.takeIndex(reply);
  }

  /** Its container adds nothing more to the reply. */
  close(reply: ResponseBuilder): void {
    if (this.adopted.has(reply)) this.adopted.set(reply, true);
  }

  remove(reply: ResponseBuilder): void {
    for (const list of [this.replies, this.confirmed]) list.splice(list.lastIndexOf(reply), 1);
  }

  /** Moves the newest response to its place in the input. Says whether that is before another. */
  sortLast(): boolean {
    const { replies } = this;
    const last = replies.pop() as ResponseBuilder;
    const index = replies.findLastIndex((reply) => !isBefore(last.wholeRange.start, reply.wholeRange.start)) + 1;
    replies.splice(index, 0, last);
    return index < replies.length - 1;
  }

  end(): void {
    for (const reply of this.results) {
      reply.confirm();
      reply.flush();
    }
  }

  private takeIndex(reply: ResponseBuilder): number {
    const index = this.settledResults + this.confirmed.push(reply) - 1;
    return this.takeOuterIndex?.(reply) ?? index;
  }

  private append(reply: ResponseBuilder): void {
    if (++this.added % SETTLE_INTERVAL === 0) this.settle();
    this.replies.push(reply);
  }

  /** Callbacks have already been given each response's index, so with them the order is that of first output. */
  private get inOrder(): ResponseBuilder[] {
    return this.options.onDelta || this.options.onEvent ? this.confirmed : this.replies;
  }

  private settle(): void {
    const { inOrder, replies } = this;
    const isIdle = (reply: ResponseBuilder): boolean => {
      const later = replies.at(-PATIENCE[reply.isFinished ? 'finished' : 'unfinished']);
      return this.adopted.get(reply) ?? (later !== undefined && !isBefore(later.wholeRange.start, reply.range.end));
    };
    const firstBusy = inOrder.findIndex((reply) => !isIdle(reply));
    const settled = new Set(firstBusy < 0 ? inOrder : inOrder.slice(0, firstBusy));
    for (const reply of replies) if (!reply.state.hasOutput && isIdle(reply)) settled.add(reply);
    if (settled.size === 0) return;
    for (const reply of settled) {
      if (reply.state.hasOutput) reply.flush();
      this.adopted.delete(reply);
    }
    const confirmed = this.confirmed.filter((reply) => !settled.has(reply));
    this.settledResults += this.confirmed.length - confirmed.length;
    this.confirmed = confirmed;
    this.replies = replies.filter((reply) => !settled.has(reply));
    this.onSettled(settled);
  }
}
