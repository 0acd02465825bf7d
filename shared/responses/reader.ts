import type { Range } from '../base/finding';
import { render } from '../base/message';
import { createCapture } from '../capture/capture';
import { FileDetector } from '../capture/containers/detector';
import { ContainerReader } from '../capture/containers/reader';
import { type DecompressionBudget, fullBudget } from '../capture/gzip';
import type { Capture, LogInput, TextFilter } from '../capture/types';
import { ResponseBuilder } from './accumulate/response-builder';
import { type CallListener, NO_LISTENER, type RecordListener } from './call-listener';
import { damageDiagnosis } from './demux/damage';
import { ResponseDemuxer } from './demux/demuxer';
import { protocolsFor } from './demux/protocols';
import { Router } from './demux/router';
import { UnrecognizedInputSummary } from './demux/unrecognized-input';
import { type Diagnosis, findingFor } from './diagnostics/diagnosis';
import type { Failure } from './errors/provider-errors';
import type { ReadOptions } from './options';
import { pushBody } from './recorded/http-call';
import { type Adopt, type BodyReader, RecordedCalls } from './recorded/recorded-calls';
import { type ParsedResponse, resultOf } from './result';

/** A body may be a container's too, as the AI SDK's stream in a HAR file is. */
const MAX_NESTED_INPUTS = 4;

interface OuterInput {
  /** Where the response stands in it. */
  range: Range;
  adopt: Adopt;
  budget: DecompressionBudget;
  depth: number;
}

/** Reads the responses of one input, chunk by chunk. It tells a listener of the requests between them. */
export class ResponseReader {
  private readonly unrecognized = new UnrecognizedInputSummary();
  private readonly demuxer: ResponseDemuxer;
  private readonly router: Router;
  private readonly capture: Capture;
  private readonly cache = new WeakMap<ResponseBuilder, { revision: number; result: ParsedResponse }>();
  private hasEnded = false;
  private readonly containers: ContainerReader;
  private readonly calls: RecordedCalls;

  /** @param outer Set when the input is the body of a call in another input. */
  constructor(
    private readonly options: ReadOptions,
    listener: CallListener,
    records: RecordListener,
    outer?: OuterInput,
  ) {
    const { status } = options;
    const { budget = fullBudget(), depth = 0 } = outer ?? {};
    const readBody: BodyReader = ({ body, range, interruption }, bodyOptions, adopt) => {
      if (depth >= MAX_NESTED_INPUTS) return;
      const reader = new ResponseReader(bodyOptions, NO_LISTENER, NO_LISTENER, {
        range,
        adopt,
        budget,
        depth: depth + 1,
      });
      if (body) pushBody(reader.capture, body);
      reader.end(interruption);
    };
    this.demuxer = new ResponseDemuxer(options, listener, outer?.adopt);
    this.calls = new RecordedCalls(options, records, this.demuxer.replies, readBody, (pieces) => {
      const log = createCapture(this.router, { budget });
      for (const piece of pieces) pushBody(log, piece);
      log.end();
    });
    this.containers = new ContainerReader(this.calls);
    this.router = new Router(protocolsFor(options), this.demuxer, this.unrecognized, listener, this.containers);
    const createFilter = outer ? undefined : (log: LogInput): TextFilter => new FileDetector(this.containers, log);
    this.capture = createCapture(this.router, { createFilter, budget });
    if (status === undefined) return;
    const head = { status, reason: '', range: outer?.range ?? this.unrecognized.range, prefix: '', logContext: '' };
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
    this.calls.end();
    if (cause !== undefined) this.router.interrupt(cause);
    this.router.end();
  }

  /** The responses that are not settled, as if the input ended here. */
  snapshot(): ResponseBuilder[] {
    if (!this.hasEnded) this.capture.settle();
    const { replies, isEmpty, pending } = this.demuxer;
    const lone = isEmpty ? this.unrecognized.loneError : undefined;
    if (lone)
      return [provisionalError({ error: lone.error, range: lone.captured.range }, pending.find('')?.head?.status)];
    return [...replies.results, ...pending.all.flatMap(({ failure }) => (failure ? provisionalError(failure) : []))];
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
    const contents = unrecognized.describe(options.adapter, this.containers.current?.name);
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
