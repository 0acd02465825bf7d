import type { CorrelationIds } from '../capture/correlation';
import { timeOf } from '../capture/log-context';
import type { CapturedValue } from '../capture/types';
import { isModelUrl } from '../protocols/model-calls';
import type { ResponseBuilder } from '../responses/accumulate/response-builder';
import type { CallListener, NewResponse } from '../responses/call-listener';
import type { Digester } from './exchange';
import { type RequestMatch, RequestsInFlight } from './in-flight';
import type { LoggedRequest } from './logged-request';

type CallEvent =
  | { type: 'url'; url: string; logContext: string }
  | { type: 'body'; body: CapturedValue }
  | { type: 'response'; response: NewResponse };

type TimedMatch<Digest> = RequestMatch<Digest> & { firstEventTime: number | undefined };

const hasFailed = ({ reply, isError }: NewResponse): boolean => isError || reply.failure !== undefined;

/** Pairs the requests of a log with its responses: by record, then by correlation id, then by order. */
export class Pairer<Digest> implements CallListener {
  private readonly seen = new Set<LoggedRequest<Digest>>();
  readonly requests: ReadonlySet<LoggedRequest<Digest>> = this.seen;
  private readonly inFlight: RequestsInFlight<Digest>;
  private readonly pairings = new Map<ResponseBuilder, TimedMatch<Digest>>();
  /** The events of each open entry. They wait for its end, because `"response"` may come before `"input"`. */
  private readonly entries: CallEvent[][] = [];
  private readonly settledInEntry: ResponseBuilder[] = [];

  /** @param onSettled Gets each settled response, at the last moment at which `pairingOf` knows it. */
  constructor(
    readonly digester: Digester<Digest>,
    private readonly onSettled: (reply: ResponseBuilder) => void,
  ) {
    this.inFlight = new RequestsInFlight(digester, this.seen);
  }

  pairingOf(reply: ResponseBuilder): TimedMatch<Digest> | undefined {
    return this.pairings.get(reply);
  }

  url(url: string, logContext: string): void {
    this.handle({ type: 'url', url, logContext });
  }

  requestBody(body: CapturedValue): void {
    this.handle({ type: 'body', body });
  }

  response(response: NewResponse): void {
    this.handle({ type: 'response', response });
  }

  settled(reply: ResponseBuilder): void {
    if (this.entries.length > 0) {
      this.settledInEntry.push(reply);
      return;
    }
    this.onSettled(reply);
    const request = this.pairings.get(reply)?.request;
    if (request && reply.state.hasOutput) this.seen.delete(request);
    this.pairings.delete(reply);
  }

  connectionFailure(ids: CorrelationIds): void {
    this.inFlight.abandon(ids);
  }

  countInFlight(ids: CorrelationIds): number {
    const hasOwnRequest = this.entries.at(-1)?.some(({ type }) => type === 'body');
    return hasOwnRequest ? 1 : this.inFlight.candidatesFor(ids).length;
  }

  beginEntry(): void {
    this.entries.push([]);
  }

  endEntry(): void {
    const events = this.entries.pop() ?? [];
    if (events.length > 0) this.pairEntry(events);
    if (this.entries.length === 0) for (const reply of this.settledInEntry.splice(0)) this.settled(reply);
  }

  private pairEntry(events: CallEvent[]): void {
    const urls = events.filter((event) => event.type === 'url');
    const bodies = events.flatMap((event) => (event.type === 'body' ? event.body : []));
    const responses = events.flatMap((event) => (event.type === 'response' ? event.response : []));
    const callUrls = urls.filter(({ url }) => isModelUrl(url));
    const address = callUrls[0] ?? urls.at(-1);
    const isSingle = bodies.length <= 1 && callUrls.every(({ url }) => url === address?.url);
    const [body] = bodies;
    const [response] = responses;
    if (isSingle && body && response) {
      const pairing = this.inFlight.pair(this.inFlight.addBody(body, address?.url), 'entry', responses.some(hasFailed));
      for (const each of responses) this.record(each, pairing);
    } else if (isSingle && body && this.entries.length === 0) this.inFlight.addBody(body, address?.url);
    else if (isSingle && address && response && responses.length === 1) {
      this.inFlight.addUrl(address.url, address.logContext);
      this.answer(response, callUrls[0]?.url);
    } else for (const event of events) this.handle(event);
  }

  private handle(event: CallEvent): void {
    const entry = this.entries.at(-1);
    if (entry) entry.push(event);
    else if (event.type === 'url') this.inFlight.addUrl(event.url, event.logContext);
    else if (event.type === 'body') this.inFlight.addBody(event.body);
    else this.answer(event.response);
  }

  private answer(response: NewResponse, url?: string): void {
    const { ids, isStatusOnly, predecessor } = response;
    const pairing =
      this.inFlight.answer(ids, !isStatusOnly, hasFailed(response), url) ??
      (predecessor && this.pairings.get(predecessor));
    this.record(response, pairing ?? { pairedBy: null });
  }

  private record({ reply, logContext }: NewResponse, pairing: RequestMatch<Digest>): void {
    this.pairings.set(reply, { ...pairing, firstEventTime: logContext === '' ? undefined : timeOf(logContext) });
  }
}
