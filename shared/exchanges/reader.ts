import { timeOf } from '../capture/log-context';
import type { ResponseBuilder } from '../responses/accumulate/response-builder';
import type { RecordListener } from '../responses/call-listener';
import type { ReadOptions } from '../responses/options';
import { ResponseReader } from '../responses/reader';
import { countsOf, type ParsedResponse } from '../responses/result';
import type { Digester, Exchange, Timing } from './exchange';
import { Pairer } from './pairer';
import { RecordedEntries, type RecordedEntry } from './recorded';

const knownTiming = (timing: Timing): Timing | undefined =>
  (timing.request ?? timing.firstEvent ?? timing.lastEvent) === undefined ? undefined : timing;

function recordedExchange<Digest>(
  { call, request }: RecordedEntry<Digest>,
  response?: ParsedResponse,
): Exchange<Digest> {
  const timing = knownTiming({ request: call.startedAt, firstEvent: call.firstByteAt, lastEvent: call.endedAt });
  return { request, response, timing, pairedBy: request && response ? 'entry' : null, url: call.url, call };
}

/** Reads the exchanges of one input, chunk by chunk. With `onlyCounts`, a response may lack its output. */
export class ExchangeReader<Digest> {
  private readonly pairer: Pairer<Digest>;
  private readonly responses: ResponseReader;
  private readonly recorded: RecordedEntries<Digest>;
  private readonly kept: Exchange<Digest>[] = [];
  private hasSettled = false;

  /** @param onSettled Gets each exchange that `take` would give, at once. Unlike `take`, this works within one chunk. */
  constructor(
    options: ReadOptions & Pick<RecordListener, 'onHttp'> & { onlyCounts?: boolean },
    digester: Digester<Digest>,
    onSettled?: (exchange: Exchange<Digest>) => void,
  ) {
    this.pairer = new Pairer(digester, (reply) => {
      if (!reply.state.hasOutput) return;
      this.hasSettled = true;
      if (onSettled) onSettled(this.exchangeOf(reply));
      else this.kept.push(this.exchangeOf(reply));
      this.recorded.byReply.delete(reply);
    });
    this.recorded = new RecordedEntries(digester, options.onlyCounts ?? false, options.onHttp);
    this.responses = new ResponseReader(options, this.pairer, this.recorded);
  }

  push(chunk: string | Uint8Array): void {
    this.responses.push(chunk);
  }

  /** @param cause The error of a source that failed before its end. */
  end(cause?: string): void {
    this.responses.end(cause);
  }

  /**
   * The exchanges as if the input ended here: those with a response, then the unpaired requests. An input without
   * responses gets one whose `error.source` is `input`.
   */
  snapshot(): Exchange<Digest>[] {
    const answered = this.responses.snapshot().map((reply) => this.exchangeOf(reply));
    if (answered.length === 0 && !this.hasSettled)
      answered.push({ response: this.responses.noResponse(), pairedBy: null });
    const paired = new Set(answered.map(({ request }) => request));
    const unpaired = [...this.pairer.requests].filter((request) => !paired.has(request));
    return this.kept.concat(
      answered,
      this.recorded.unanswered.map((entry) => recordedExchange(entry)),
      unpaired.map((request) => ({
        request,
        timing: knownTiming({ request: request.time }),
        pairedBy: null,
        url: request.url,
      })),
    );
  }

  /** Removes and gives the first exchanges, which can no longer change, so that memory stays flat. */
  take(): Exchange<Digest>[] {
    return this.kept.splice(0);
  }

  private exchangeOf(reply: ResponseBuilder): Exchange<Digest> {
    const entry = this.recorded.byReply.get(reply);
    // A call with a request needs its output even then, as that links it to its conversation.
    const isCounted = this.recorded.wantsOnlyCounts && !entry?.request;
    if (entry) return recordedExchange(entry, isCounted ? countsOf(reply) : this.responses.resultFor(reply));
    const { request, pairedBy = null, url, firstEventTime } = this.pairer.pairingOf(reply) ?? {};
    const { logContext } = reply.state;
    const lastEvent = logContext === '' ? undefined : timeOf(logContext);
    const timing = knownTiming({ request: request?.time, firstEvent: firstEventTime, lastEvent });
    return { request, response: this.responses.resultFor(reply), timing, pairedBy, url };
  }
}
