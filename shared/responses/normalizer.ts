import { createCapture } from '../capture/capture';
import type { Capture } from '../capture/types';
import type { NormalizedResponse } from '../protocols/normalized-response';
import { ResponseBuilder } from './accumulate/response-builder';
import { DAMAGE_CODES } from './demux/demuxer';
import { protocolsFor } from './demux/protocols';
import { Router } from './demux/router';
import { findingFor, type Note } from './diagnostics/codes';
import type { ProviderError } from './errors/provider-errors';
import type { NormalizeOptions, Normalizer } from './options';
import { resultOf } from './result';

/** A normalizer that can also be told why its input ended early. */
export class IncrementalNormalizer implements Normalizer {
  private readonly router: Router;
  private readonly capture: Capture;
  private readonly cache = new Map<ResponseBuilder, { revision: number; result: NormalizedResponse }>();
  private hasEnded = false;

  constructor(private readonly options: NormalizeOptions) {
    this.router = new Router(protocolsFor(options), options);
    this.capture = createCapture(this.router);
  }

  readonly push = (chunk: string | Uint8Array): void => {
    if (this.hasEnded) throw new Error('push() was called after end().');
    this.capture.push(chunk);
  };

  readonly snapshot = (): NormalizedResponse[] => {
    if (!this.hasEnded) this.capture.settle();
    const { unrecognized } = this.router;
    const { all: replies, confirmed, exchange } = this.router.replies;
    // A callback has been given each index, so with one the order cannot wait for a slow opener's first output.
    const hasListener = this.options.onDelta || this.options.onEvent;
    const sure = hasListener ? confirmed : replies.filter((reply) => reply.hasOutput);
    const results = (sure.length > 0 ? sure : replies.slice(-1)).map((reply) => this.resultFor(reply));
    const lone = replies.length === 0 ? unrecognized.loneError : undefined;
    const failure = lone ? { error: lone.error, range: lone.frame.range } : exchange.failure;
    if (failure) results.push(this.provisional(failure.error, failure.range));
    return results.length > 0 ? results : [this.noResponse()];
  };

  readonly end = (): NormalizedResponse[] => {
    if (!this.hasEnded) {
      this.hasEnded = true;
      this.capture.end();
      this.router.end();
    }
    return this.snapshot();
  };

  /** Ends the input because its source failed. */
  abort(cause: string): NormalizedResponse[] {
    this.hasEnded = true;
    this.capture.end();
    this.router.interrupt(cause);
    this.router.end();
    return this.snapshot();
  }

  private resultFor(reply: ResponseBuilder): NormalizedResponse {
    const cached = this.cache.get(reply);
    if (cached?.revision === reply.revision) return cached.result;
    const result = resultOf(reply, this.options);
    this.cache.set(reply, { revision: reply.revision, result });
    return result;
  }

  /** An error that later input may still change, and that no callback hears of yet. */
  private provisional(error: ProviderError, range: Note['range']): NormalizedResponse {
    const reply = new ResponseBuilder(undefined, range, {}, () => 0);
    reply.status = this.router.replies.exchange.head?.status ?? error.status;
    reply.passError(error, range);
    return resultOf(reply, this.options);
  }

  private noResponse(): NormalizedResponse {
    const { unclaimed, exchange } = this.router.replies;
    const { unrecognized } = this.router;
    const message = unrecognized.describe(this.options.adapter);
    const refusal = unclaimed.find(({ kind }) => kind === 'too-deep' || kind === 'too-large');
    const note: Note = refusal
      ? { code: DAMAGE_CODES[refusal.kind], detail: '', range: refusal.range }
      : { code: 'no-response', detail: message, range: unrecognized.range };
    const finding = findingFor(note, null);
    const reply = new ResponseBuilder(undefined, note.range, {}, () => 0);
    reply.status = exchange.head?.status;
    const error = { source: 'input', message: refusal ? finding.message : message } as const;
    return { ...resultOf(reply, { ...this.options, raw: false }), adapter: null, error, findings: [finding] };
  }
}
