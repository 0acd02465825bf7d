import { hash } from 'node:crypto';
import { type NormalizedResponse, requestWithoutCredentials } from '../../shared/ide';
import { TextStore } from './text-store';

const MIN_PIECE_LENGTH = 512;

/** The request bodies of an input. Each repeats its history, so they are cut into pieces, and a piece is kept once. */
export class RequestStore {
  private readonly pieces = new TextStore();
  private readonly idsByHash = new Map<string, number>();
  private readonly bodies: Uint32Array[] = [];

  /** Returns the key that stands in `request.body` instead of the body. */
  add(body: string): string {
    const ids: number[] = [];
    for (let start = 0; start < body.length;) {
      // Cuts at the end of an object fall in the same places again after a part that has changed.
      const end = body.indexOf('}', start + MIN_PIECE_LENGTH) + 1 || body.length;
      ids.push(this.idOf(body.slice(start, end)));
      start = end;
    }
    return String(this.bodies.push(Uint32Array.from(ids)) - 1);
  }

  /** Credentials are removed only here, because that is slow and few bodies are ever shown. */
  bodyOf(response: NormalizedResponse | undefined): string | undefined {
    const ids = this.bodies[Number(response?.request?.body)];
    return ids && requestWithoutCredentials(Array.from(ids, (id) => this.pieces.get(id)).join(''));
  }

  private idOf(piece: string): number {
    const key = hash('sha1', piece, 'base64');
    const id = this.idsByHash.get(key) ?? this.pieces.add(piece);
    this.idsByHash.set(key, id);
    return id;
  }
}

/** The result as the library gives it, without the store's key. */
export const withoutBodyKey = (response: NormalizedResponse): NormalizedResponse =>
  response.request ? { ...response, request: { ...response.request, body: undefined } } : response;
