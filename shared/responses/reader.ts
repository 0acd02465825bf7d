import { render } from '../base/message';
import { createCapture } from '../capture/capture';
import type { Capture } from '../capture/types';
import { ResponseBuilder } from './accumulate/response-builder';
import type { CallListener } from './call-listener';
import { damageDiagnosis } from './demux/damage';
import { ResponseDemuxer } from './demux/demuxer';
import { protocolsFor } from './demux/protocols';
import { Router } from './demux/router';
import { UnrecognizedInputSummary } from './demux/unrecognized-input';
import { type Diagnosis, findingFor } from './diagnostics/diagnosis';
import type { Failure } from './errors/provider-errors';
import type { ReadOptions } from './options';
import { type ParsedResponse, resultOf } from './result';

/** Reads the responses of one input, chunk by chunk. It tells a listener of the requests between them. */
export class ResponseReader {
  private readonly unrecognized = new UnrecognizedInputSummary();
  private readonly demuxer: ResponseDemuxer;
  private readonly router: Router;
  private readonly capture: Capture;
  private readonly cache = new WeakMap<ResponseBuilder, { revision: number; result: ParsedResponse }>();
  private hasEnded = false;

  constructor(
    private readonly options: ReadOptions,
    listener: CallListener,
  ) {
    const { status } = options;
    this.demuxer = new ResponseDemuxer(options, listener);
    this.router = new Router(protocolsFor(options), this.demuxer, this.unrecognized, listener);
    this.capture = createCapture(this.router);
    if (status === undefined) return;
    const head = { status, reason: '', range: this.unrecognized.range, prefix: '', logContext: '' };
    this.demuxer.pending.findOrAdd('').setHead(head, true);
  }

  push(chunk: string | Uint8Array): void {
    if (this.hasEnded) throw new Error('push() was called after end().');
    this.capture.push(chunk);
  }

  /** @param cause The error of a source that failed before its end. */
  end(cause?: string): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.capture.end();
    if (cause !== undefined) this.router.interrupt(cause);
    this.router.end();
  }

  /** The responses as if the input ended here. */
  snapshot(): ResponseBuilder[] {
    if (!this.hasEnded) this.capture.settle();
    const { all, confirmed, pending } = this.demuxer;
    // Callbacks have already been given each response's index, so with them the order is that of first output.
    const hasCallbacks = this.options.onDelta || this.options.onEvent;
    const sure = hasCallbacks ? [...confirmed] : all.filter((reply) => reply.state.hasOutput);
    const replies = sure.length > 0 ? sure : all.slice(-1);
    const lone = all.length === 0 ? this.unrecognized.loneError : undefined;
    if (lone)
      return [provisionalError({ error: lone.error, range: lone.captured.range }, pending.find('')?.head?.status)];
    return [...replies, ...pending.all.flatMap(({ failure }) => (failure ? provisionalError(failure) : []))];
  }

  /** The same object is returned until the response changes. */
  resultFor(reply: ResponseBuilder): ParsedResponse {
    const { revision } = reply.state;
    const cached = this.cache.get(reply);
    if (cached?.revision === revision) return cached.result;
    const result = resultOf(reply, this.options);
    this.cache.set(reply, { revision, result });
    return result;
  }

  /** The result for an input without responses, which says what the input contains instead. */
  noResponse(): ParsedResponse {
    const { unrecognized, demuxer, options } = this;
    const overLimit = demuxer.unclaimed.find(({ kind }) => kind === 'too-deep' || kind === 'too-large');
    const contents = unrecognized.describe(options.adapter);
    const diagnosis: Diagnosis = overLimit
      ? damageDiagnosis(overLimit)
      : { code: 'no-response', ...contents, range: unrecognized.range };
    const message = overLimit ? findingFor(diagnosis, null).message : render(contents.cause, ...contents.details);
    const reply = new ResponseBuilder({ range: diagnosis.range, status: demuxer.pending.find('')?.head?.status });
    const { fields } = resultOf(reply, { ...options, raw: false });
    return { fields: { ...fields, adapter: null, error: { source: 'input', message } }, diagnoses: [diagnosis] };
  }
}

/** An error that later input may still change, so no callback is told of it yet. */
function provisionalError({ error, range }: Failure, status = error.status): ResponseBuilder {
  const reply = new ResponseBuilder({ range, status });
  reply.passError(error, range);
  return reply;
}
