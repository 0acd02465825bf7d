import { decodeUtf8 } from '../../base/bytes';
import { isFields, isTooDeep, parseJson } from '../../base/json';
import { endpointAt } from '../../protocols/registry';
import { storedUrl } from './public-http';
import { storedRequest } from './public-request';
import type { WireCall } from './wire-call';

type WireRequest = Pick<WireCall, 'method' | 'url' | 'request'>;

interface Track {
  call: WireCall;
  path: string;
  isPlayed: boolean;
}

const pathOf = (url: string): string => storedUrl(url).replace(/^\w+:\/\/[^/]*|\?.*/gs, '');

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isFields(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** The same for two requests that differ only in their credentials, or in how they spell their JSON. */
function keyOf({ method, request }: WireRequest): string {
  const text = decodeUtf8(storedRequest(request).body);
  const value = parseJson(text);
  return `${method} ${value === undefined || isTooDeep(value) ? text : JSON.stringify(value, withSortedKeys)}`;
}

/** Chooses the recorded call that answers a request. */
export class Playlist {
  private readonly tracks: Track[];
  private readonly byRequest: Map<string, Track[]>;

  constructor(calls: readonly WireCall[]) {
    this.tracks = calls.map((call) => ({ call, path: pathOf(call.url), isPlayed: false }));
    this.byRequest = Map.groupBy(this.tracks, ({ call }) => keyOf(call));
  }

  /** The same request if it was recorded, or else the next call to that endpoint. Undefined if none is left. */
  answer(request: WireRequest): { call: WireCall; isSameRequest: boolean } | undefined {
    const path = pathOf(request.url);
    const adapter = endpointAt(path)?.adapter;
    // The recorded path starts with the upstream's own, which a client of the proxy leaves out.
    const hasPath = (track: Track): boolean => track.path.endsWith(path) || path.endsWith(track.path);
    const same = this.byRequest.get(keyOf(request))?.filter(hasPath) ?? [];
    const next = (fits: (track: Track) => boolean): Track | undefined =>
      this.tracks.find((track) => !track.isPlayed && track.call.method === request.method && fits(track));
    const track =
      same.find(({ isPlayed }) => !isPlayed) ??
      // An SDK that retries a failure gets that failure again, not the answer to a later request.
      same.at(-1) ??
      next(hasPath) ??
      next((other) => endpointAt(other.path)?.adapter === adapter);
    if (!track) return undefined;
    track.isPlayed = true;
    return { call: track.call, isSameRequest: same.length > 0 };
  }
}
