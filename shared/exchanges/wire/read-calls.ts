import type { WireEvent } from '../../responses/options';
import { asksForReply, requestIn } from '../../responses/recorded/http-call';
import { ExchangeReader } from '../reader';
import { loggedCall } from './logged-call';
import { storedCall } from './stored-call';
import type { WireCall } from './wire-call';

const SLICE_SIZE = 1 << 20;

/** The calls of any capture, in the order in which they began. `isStored`: the capture keeps their own bytes. */
export function readWireCalls(input: Uint8Array): { calls: WireCall[]; isStored: boolean } {
  const stored: WireCall[] = [];
  const events: WireEvent[][] = [];
  const reader = new ExchangeReader(
    {
      onHttp(call): void {
        if (!call.isBrowserTraffic || asksForReply(call) || requestIn(call)) stored.push(storedCall(call));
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
  if (stored.length > 0) return { calls: inOrder(stored), isStored: true };

  const exchanges = reader.snapshot();
  const calls = exchanges.flatMap(({ response, call, ...exchange }, index) => {
    const own = events[index];
    // A transcript or a trace describes a reply in its own words, which no client would understand.
    if (!response || !own || (call && call.status === undefined)) return [];
    return loggedCall({ ...exchange, response }, own, exchanges.length === 1 ? input : undefined);
  });
  return { calls, isStored: false };
}

/** A recording lists its calls as they ended. */
const inOrder = (calls: WireCall[]): WireCall[] =>
  calls.every(({ startedAt }) => startedAt > 0) ? calls.toSorted((a, b) => a.startedAt - b.startedAt) : calls;
