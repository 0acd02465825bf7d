import { timeOf } from '../capture/log-context';
import type { ResponseBuilder } from '../responses/accumulate/response-builder';
import type { ReadOptions } from '../responses/options';
import { ResponseReader } from '../responses/reader';
import type { Digester, Exchange, Timing } from './exchange';
import { Pairer } from './pairer';

const knownTiming = (timing: Timing): Timing | undefined =>
  (timing.request ?? timing.firstEvent ?? timing.lastEvent) === undefined ? undefined : timing;

/** Reads the exchanges of one input, chunk by chunk. */
export class ExchangeReader<Digest> {
  private readonly pairer: Pairer<Digest>;
  private readonly responses: ResponseReader;

  constructor(options: ReadOptions, digester: Digester<Digest>) {
    this.pairer = new Pairer(digester);
    this.responses = new ResponseReader(options, this.pairer);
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
    if (answered.length === 0) answered.push({ response: this.responses.noResponse(), pairedBy: null });
    const paired = new Set(answered.map(({ request }) => request));
    const unpaired = [...this.pairer.requests].filter((request) => !paired.has(request));
    return answered.concat(
      unpaired.map((request) => ({
        request,
        timing: knownTiming({ request: request.time }),
        pairedBy: null,
        url: request.url,
      })),
    );
  }

  private exchangeOf(reply: ResponseBuilder): Exchange<Digest> {
    const { request, pairedBy = null, url, firstEventTime } = this.pairer.pairingOf(reply) ?? {};
    const { logContext } = reply.state;
    const lastEvent = logContext === '' ? undefined : timeOf(logContext);
    const timing = knownTiming({ request: request?.time, firstEvent: firstEventTime, lastEvent });
    return { request, response: this.responses.resultFor(reply), timing, pairedBy, url };
  }
}
