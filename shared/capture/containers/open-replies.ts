import type { ReplyRecorder } from './container';

/** Parallel subagents interleave their replies, but never this many. */
const MAX_OPEN = 128;

/** The replies of a file by their keys. The newest can still be added to, and the others are only remembered. */
export class OpenReplies<Reply extends { recorder: ReplyRecorder }> {
  private readonly open = new Map<string, Reply>();
  private readonly closed = new Set<string>();
  private unnamed = 0;

  /** Gives nothing for a reply that was closed, as it is a copy. A reply without a key is always new. */
  find(key: string, begin: () => Reply): Reply | undefined {
    const known = this.open.get(key);
    if (known || this.closed.has(key)) return known;
    const reply = begin();
    this.open.set(key || `#${this.unnamed++}`, reply);
    if (this.open.size > MAX_OPEN) {
      const [oldestKey, oldest] = this.open.entries().next().value as [string, Reply];
      oldest.recorder.close();
      this.open.delete(oldestKey);
      this.closed.add(oldestKey);
    }
    return reply;
  }
}
