import type { HttpCall } from '../../capture/containers/container';
import type { WireEvent } from '../../responses/options';
import { asksForReply, requestIn } from '../../responses/recorded/http-call';
import type { Exchange } from '../exchange';
import { ExchangeReader } from '../reader';
import { loggedCall } from './logged-call';
import { storedCall } from './stored-call';
import type { WireCall } from './wire-call';

const SLICE_SIZE = 1 << 20;

function read(input: Uint8Array): { stored: HttpCall[]; exchanges: Exchange<string>[]; events: WireEvent[][] } {
  const stored: HttpCall[] = [];
  const events: WireEvent[][] = [];
  const reader = new ExchangeReader(
    {
      raw: true,
      onHttp(call): void {
        if (!call.isBrowserTraffic || asksForReply(call) || requestIn(call)) stored.push(call);
      },
      onEvent(event): void {
        if (stored.length > 0) return;
        events[event.response] ??= [];
        events[event.response]?.push(event);
      },
    },
    ({ json }) => json,
  );
  for (let at = 0; at < input.length; at += SLICE_SIZE) reader.push(input.subarray(at, at + SLICE_SIZE));
  reader.end();
  return { stored, events, exchanges: reader.snapshot() };
}

/** The calls of a recording, a HAR file or a cassette, in the order of the file. */
export const readStoredCalls = (input: Uint8Array): WireCall[] =>
  read(input)
    .stored.filter(({ isBatch }) => !isBatch)
    .map(storedCall);

/** The calls of any capture, in the order in which they began. */
export function readWireCalls(input: Uint8Array): WireCall[] {
  const { stored, exchanges, events } = read(input);
  if (stored.length > 0) {
    const calls = stored.map(storedCall);
    // A recording lists its calls as they ended.
    return calls.every(({ startedAt }) => startedAt > 0) ? calls.sort((a, b) => a.startedAt - b.startedAt) : calls;
  }
  return exchanges.flatMap(({ response, call, ...exchange }, index) => {
    const own = events[index];
    // A transcript or a trace describes a reply in its own words, which no client would understand.
    if (!response || !own || call) return [];
    return loggedCall({ ...exchange, response }, own, exchanges.length === 1 ? input : undefined);
  });
}
