import { decodeValidUtf8 } from '../../base/bytes';
import type { Fields } from '../../base/json';
import type { CallDetails, CallSink, HttpCall, ReplyRecorder } from '../../capture/containers/container';
import type { Body } from '../../capture/containers/records/record-part';
import { UNREAD, type Unread } from '../../capture/containers/unread';
import type { CapturedValue } from '../../capture/types';
import { ResponseBuilder } from '../accumulate/response-builder';
import type { RecordListener } from '../call-listener';
import { interruptionBy } from '../demux/demuxer';
import { protocolsFor } from '../demux/protocols';
import type { ReplyList } from '../demux/reply-list';
import type { ReadOptions } from '../options';
import { asksForReply, requestIn } from './http-call';
import { Recorder } from './recorder';
import { diagnosisOfUnread } from './unread';

/** Makes a reply one of the results, and gives its position among them. */
export type Adopt = (reply: ResponseBuilder) => number;

/** Reads the body of a call as an input of its own. */
export type BodyReader = (call: HttpCall, options: ReadOptions, adopt: Adopt) => void;

const READABLE_ENCODING = /^(?:identity|(?:x-)?gzip|)$/i;
const isRedirect = (status = 0): boolean => status >= 300 && status < 400;

/** Turns the calls that containers find into replies. */
export class RecordedCalls implements CallSink {
  readonly wantsOutput: boolean;
  private readonly endActions: (() => void)[] = [];

  constructor(
    private readonly options: ReadOptions,
    private readonly listener: RecordListener,
    private readonly replies: ReplyList,
    private readonly readBody: BodyReader,
    readonly log: CallSink['log'],
  ) {
    this.wantsOutput = !listener.wantsOnlyCounts;
  }

  http(http: HttpCall): void {
    const {
      request: _request,
      body,
      interruption,
      isBrowserTraffic: _isBrowserTraffic,
      recording: _recording,
      ...call
    } = http;
    this.listener.onHttp?.(http);
    const request = requestIn(http);
    const isForReply = request !== undefined || asksForReply(http);
    if (!isForReply && !this.holdsReply(http)) return;
    const replies: ResponseBuilder[] = [];
    const { status, headers = {} } = call;
    const options = { ...this.options, status, headers: Object.entries(headers) };
    if (!isRedirect(status) && !unsupportedEncoding(http))
      this.readBody(http, options, (reply) => {
        replies.push(reply);
        return this.replies.adopt(reply);
      });
    if (replies.length === 0 && !isRedirect(status)) {
      const reply = this.createReply(call);
      if (interruption) reply.interrupt(interruptionBy(interruption));
      else reply.report(diagnosisOfUnread(whyUnread(http), body?.range ?? call.range));
      replies.push(reply);
    }
    this.record(call, replies, request);
  }

  begin(call: CallDetails, adapter?: string, request?: Body): ReplyRecorder {
    const reply = this.createReply(call, adapter);
    this.listener.recorded(call, [reply], requestIn({ request }));
    return new Recorder(call, reply, this.wantsOutput, () => this.replies.close(reply));
  }

  adapterOf(value: Fields): string | undefined {
    return protocolsFor(this.options).find((protocol) => {
      const stage = protocol.recognize(value)?.stage;
      return stage === 'body' || (protocol.bodiesAreChunks && (stage === 'output' || stage === 'maybe-start'));
    })?.id;
  }

  unread(reason: Unread, call: CallDetails): void {
    const reply = this.createReply(call);
    reply.report(diagnosisOfUnread(reason, call.range));
    this.record(call, [reply], undefined);
  }

  onEnd(action: () => void): void {
    this.endActions.push(action);
  }

  end(): void {
    for (const action of this.endActions) action();
  }

  private record(call: CallDetails, replies: ResponseBuilder[], request: CapturedValue | undefined): void {
    this.listener.recorded(call, replies, request);
    for (const reply of replies) this.replies.close(reply);
  }

  private createReply({ range, status }: CallDetails, adapter?: string): ResponseBuilder {
    const [protocol] = adapter ? protocolsFor({ protocols: this.options.protocols, adapter }) : [];
    const reply = new ResponseBuilder({ protocol, range, status }, this.options, (sure) => this.replies.adopt(sure));
    reply.confirm();
    return reply;
  }

  /** A call to another URL counts if its body is a reply, or in a cassette also an error. Nothing is reported yet. */
  private holdsReply(call: HttpCall): boolean {
    const { body, headers, status = 0, isBrowserTraffic } = call;
    if (!body || headers?.['content-type']?.includes('html')) return false;
    const countsErrors = !isBrowserTraffic && status >= 400;
    const { adapter, protocols } = this.options;
    const replies: ResponseBuilder[] = [];
    this.readBody(call, { adapter, protocols, retain: false }, (reply) => replies.push(reply));
    // Any download may be binary, so of what was not read only a known API counts.
    const isReply = ({ unread }: ResponseBuilder): boolean => !unread || unread.cause?.id === UNREAD.api('').cause.id;
    return replies.some((reply) => (reply.failure && !reply.protocol ? countsErrors : isReply(reply)));
  }
}

/** A recorder may decode a body and keep its header. */
function unsupportedEncoding({ body, headers }: HttpCall): string | undefined {
  const encoding = headers?.['content-encoding'] ?? '';
  if (READABLE_ENCODING.test(encoding) || !body || typeof body.data === 'string') return undefined;
  return decodeValidUtf8(body.data) === undefined ? encoding.slice(0, 20) : undefined;
}

function whyUnread(http: HttpCall): Unread {
  const encoding = unsupportedEncoding(http);
  if (encoding) return UNREAD.encoding(encoding);
  return http.body ? UNREAD.protocol() : UNREAD.notSaved();
}
