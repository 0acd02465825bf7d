import type { Fields } from '../../base/json';
import { bestMatches, correlationIdsIn } from '../../capture/correlation';
import { PendingHttp } from './pending-http';

/** Every event is compared with each pending call, so their number is limited. */
const MAX_PENDING = 64;

/** The HTTP calls that wait for their response, kept apart by the correlation ids of their log lines. */
export class PendingHttpList {
  private readonly calls: PendingHttp[] = [];
  readonly all: readonly PendingHttp[] = this.calls;

  /** @param end Called with the oldest call when there are too many. It must remove that call. */
  constructor(private readonly end: (call: PendingHttp) => void) {}

  /** The call that a line belongs to. A line without ids belongs to the newest. */
  find(logContext: string, record?: Fields): PendingHttp | undefined {
    const { calls } = this;
    return calls.length === 0 ? undefined : bestMatches(calls, correlationIdsIn(logContext, record)).at(-1);
  }

  findOrAdd(logContext: string, record?: Fields): PendingHttp {
    const ids = correlationIdsIn(logContext, record);
    let call = bestMatches(this.calls, ids).at(-1);
    if (!call) {
      call = new PendingHttp();
      if (this.calls.push(call) > MAX_PENDING) this.end(this.calls[0] as PendingHttp);
    }
    call.addIds(ids);
    return call;
  }

  remove(call: PendingHttp): void {
    const index = this.calls.indexOf(call);
    if (index >= 0) this.calls.splice(index, 1);
  }
}
