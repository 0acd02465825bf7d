import type { CallDetails } from '../capture/containers/container';
import type { CapturedValue } from '../capture/types';
import type { ResponseBuilder } from '../responses/accumulate/response-builder';
import type { RecordListener } from '../responses/call-listener';
import type { Digester, ExchangeRequest } from './exchange';

export interface RecordedEntry<Digest> {
  call: CallDetails;
  request: ExchangeRequest<Digest> | undefined;
}

/** The calls that containers found. Their structure pairs them, so nothing is guessed. */
export class RecordedEntries<Digest> implements RecordListener {
  readonly byReply = new Map<ResponseBuilder, RecordedEntry<Digest>>();
  /** The calls that were redirected. */
  readonly unanswered: RecordedEntry<Digest>[] = [];

  constructor(
    private readonly digester: Digester<Digest>,
    readonly wantsOnlyCounts: boolean,
    readonly onHttp: RecordListener['onHttp'],
  ) {}

  recorded(call: CallDetails, replies: readonly ResponseBuilder[], body: CapturedValue | undefined): void {
    const hasFailed = replies.some(({ failure }) => failure);
    const entry = { call, request: body && { range: body.range, digest: this.digester(body, call.url, hasFailed) } };
    for (const reply of replies) this.byReply.set(reply, entry);
    if (replies.length === 0) this.unanswered.push(entry);
  }
}
