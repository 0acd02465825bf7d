// A log keeps the events of a response, but not their framing. This puts the framing back.
import { dequal } from 'dequal/lite';
import { decodeValidUtf8, encodeUtf8 } from '../../base/bytes';
import { fieldsOf, parseJson, textOf } from '../../base/json';
import { eventStreamCodec } from '../../capture/aws-event-stream';
import { minified } from '../../capture/json-spans';
import { asAdapterId, PROTOCOLS } from '../../protocols/registry';
import type { WireEvent } from '../../responses/options';
import type { ParsedResponse } from '../../responses/result';
import type { Exchange } from '../exchange';
import { usualChunks } from './stored-call';
import type { WireCall } from './wire-call';

interface Framing {
  type: string;
  frame(data: string): Uint8Array;
}

const oneLine = (data: string): string => (data.includes('\n') ? minified(data) : data);

const FRAMINGS = {
  body: { type: 'application/json', frame: encodeUtf8 },
  'server-sent-events': {
    type: 'text/event-stream',
    frame(data): Uint8Array {
      const name = textOf(fieldsOf(parseJson(data)).type);
      return encodeUtf8(`${/^[\w.-]+$/.test(name) ? `event: ${name}\n` : ''}data: ${oneLine(data)}\n\n`);
    },
  },
  'json-lines': { type: 'application/x-ndjson', frame: (data) => encodeUtf8(`${oneLine(data)}\n`) },
  'aws-event-stream': {
    type: 'application/vnd.amazon.eventstream',
    frame(data): Uint8Array {
      const [, name = '', payload = data] = /^\{\s*"(\w+)"\s*:(.*)\}$/s.exec(data) ?? [];
      const kind = name.endsWith('Exception') ? 'exception' : 'event';
      const headers = {
        [`:${kind}-type`]: { type: 'string', value: name },
        ':content-type': { type: 'string', value: 'application/json' },
        ':message-type': { type: 'string', value: kind },
      } as const;
      return eventStreamCodec().encode({ headers, body: encodeUtf8(payload) });
    },
  },
} satisfies Record<string, Framing>;

function framingOf({ fields }: ParsedResponse, events: readonly WireEvent[]): Framing {
  const adapter = asAdapterId(fields.adapter ?? undefined);
  const protocol = adapter && PROTOCOLS[adapter];
  const stage = protocol?.response.recognize(fieldsOf(parseJson(events[0]?.data ?? '')))?.stage;
  const isWhole =
    stage === 'body' || fields.error !== null || (protocol?.response.bodiesAreChunks && fields.is_finished);
  return FRAMINGS[events.length <= 1 && isWhole ? 'body' : (protocol?.framing ?? 'server-sent-events')];
}

/** The events that were read, without the copies that a second log handler wrote. */
function withoutCopies({ fields, diagnoses }: ParsedResponse, events: readonly WireEvent[]): readonly WireEvent[] {
  if (!diagnoses.some(({ code }) => code === 'logged-twice')) return events;
  const read = [fields.raw_response].flat();
  let next = 0;
  return events.filter(({ data }, index) => {
    const value = parseJson(data);
    return value === undefined ? data !== events[index - 1]?.data : dequal(value, read[next]) && ++next > 0;
  });
}

/** @param whole The input, if it is nothing but this response. Then its own bytes are served. */
export function loggedCall(
  { request, response, timing = {}, url = '' }: Exchange<string> & { response: ParsedResponse },
  logged: readonly WireEvent[],
  whole?: Uint8Array,
): WireCall {
  const events = withoutCopies(response, logged);
  const { type, frame } = framingOf(response, events);
  const start = timing.request ?? timing.firstEvent ?? 0;
  const isWire = whole && /^(?:data|event|id)?:/.test(decodeValidUtf8(whole.subarray(0, 6)) ?? '');
  const chunks = isWire
    ? usualChunks(whole, 0, 0)
    : events.map(({ data, time = start }) => ({ bytes: frame(data), time: time - start }));
  const { status, error } = response.fields;
  return {
    startedAt: start,
    method: 'POST',
    url,
    requestHeaders: [],
    request: request?.digest === undefined ? undefined : encodeUtf8(request.digest),
    status: status ?? (type === FRAMINGS.body.type ? error?.status : undefined) ?? 200,
    headers: [['content-type', isWire ? FRAMINGS['server-sent-events'].type : type]],
    wait: chunks[0]?.time ?? 0,
    chunks,
    duration: chunks.at(-1)?.time ?? 0,
    ending: 'complete',
  };
}
