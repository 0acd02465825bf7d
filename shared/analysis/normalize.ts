import { encodeBase64 } from '../base/bytes';
import { ExchangeReader } from '../exchanges/reader';
import { resolveWorkspace } from '../lint/workspace-options';
import type { NormalizedResponse } from '../protocols/normalized-response';
import { createCompactor } from './compact';
import type { NormalizeOptions, Normalizer } from './options';
import { digestRequest, isAnswered } from './request-digest';
import { Run } from './run';

type Chunk = string | Uint8Array | object;

/** Reads every response in a body, a stream, a log or an SDK's object. Bad input gives findings, not exceptions. */
export function normalize(input: Chunk, options: NormalizeOptions = {}): NormalizedResponse[] {
  const normalizer = abortableNormalizer(options);
  let chunk: string | Uint8Array;
  try {
    chunk = wireFormOf(input, '');
  } catch (error) {
    return normalizer.abort(describe(error));
  }
  normalizer.push(chunk);
  return normalizer.end();
}

/** Reads input chunk by chunk. Where the chunks end never changes a result. */
export function createNormalizer(options: NormalizeOptions = {}): Normalizer {
  const { push, snapshot, take, end } = abortableNormalizer(options);
  return { push, snapshot, take, end };
}

/** What is used of a fetch `Response`. That type exists only with the DOM library or Node's types. */
interface FetchResponse {
  status: number;
  headers?: object;
  body: object | null;
}

/** Reads a fetch `Response`, bytes, text or an SDK's chunks. If the source throws, gives what arrived and the cause. */
export async function normalizeStream(
  source: FetchResponse | AsyncIterable<Chunk>,
  options: NormalizeOptions = {},
): Promise<NormalizedResponse[]> {
  const isResponse = 'status' in source && 'body' in source;
  const http = isResponse && {
    status: source.status,
    headers: Array.from((source.headers ?? []) as Iterable<[string, string]>),
  };
  const normalizer = abortableNormalizer({ ...http, ...options });
  let isInsidePush = false;
  try {
    for await (const chunk of isResponse ? ((source.body ?? []) as AsyncIterable<Chunk>) : source) {
      const wireForm = wireFormOf(chunk, 'data: ');
      isInsidePush = true;
      normalizer.push(wireForm);
      isInsidePush = false;
    }
  } catch (error) {
    // An error from `onDelta` or `onEvent` is the caller's own, not a failure of the stream.
    if (isInsidePush) throw error;
    const body = vendorErrorIn(error);
    if (body) normalizer.push(`\n${wireFormOf(body, 'data: ')}`);
    return normalizer.abort(describe(error));
  }
  return normalizer.end();
}

/** Projects the exchanges of an input onto their responses. `abort` ends an input whose source failed. */
function abortableNormalizer(options: NormalizeOptions): Normalizer & { abort(cause: string): NormalizedResponse[] } {
  const settled: NormalizedResponse[] = [];
  const compact = createCompactor();
  const run = new Run(options);
  const reader = new ExchangeReader(
    options,
    (body, url, hasFailed) => digestRequest(body, url, resolveWorkspace(options), hasFailed, options.requests),
    (exchange) => isAnswered(exchange) && settled.push(compact(run.settle(exchange))),
  );

  function snapshot(): NormalizedResponse[] {
    // Reading the last line may settle more.
    const rest = run.preview(reader.snapshot().filter(isAnswered));
    return settled.concat(rest);
  }

  function abort(cause?: string): NormalizedResponse[] {
    reader.end(cause);
    return snapshot();
  }

  return { push: (chunk) => reader.push(chunk), snapshot, take: () => settled.splice(0), end: () => abort(), abort };
}

function wireFormOf(chunk: Chunk, prefix: string): string | Uint8Array {
  if (typeof chunk === 'string') return chunk;
  if (ArrayBuffer.isView(chunk)) return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  if (chunk instanceof ArrayBuffer) return new Uint8Array(chunk);
  const json = JSON.stringify(chunk, function (this: Record<string, unknown>, key, value) {
    // The original, as a Buffer has turned itself into an object by now.
    const original = this[key];
    if (original instanceof Uint8Array) return encodeBase64(original);
    return typeof value === 'bigint' ? String(value) : value;
  });
  return `${prefix}${json ?? ''}\n`;
}

/** The SDKs throw an error event of the stream, with its payload in `error`. */
function vendorErrorIn(thrown: unknown): object | undefined {
  const { error, $fault, name, message, status } = Object(thrown);
  if ($fault) return { error: { type: name, message } };
  return typeof error === 'object' && error !== null && !(error instanceof Error) ? { error, status } : undefined;
}

function describe(thrown: unknown): string {
  if (!(thrown instanceof Error)) return String(thrown);
  const cause = thrown.cause instanceof Error ? `: ${thrown.cause.message}` : '';
  return `${thrown.message.split('\n')[0]}${cause}`;
}
