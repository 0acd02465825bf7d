// Headers, bodies and times, in the spellings that recorders share.
import { concatBytes, decodeBase64, decodeUtf8 } from '../../base/bytes';
import { fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import type { CallDetails } from './container';
import type { Body, RecordPart } from './records/record-part';

export const REQUEST_ID_HEADER = /^(?:x-|apim-|x-amzn-)?request-?id$/i;
const KEPT_HEADER =
  /^(?:retry-after(?:-ms)?|date|location|content-(?:type|encoding)|(?:x|anthropic)-ratelimit-[a-z-]+)$/;

/** From `{ name: value }`, `{ name: [value] }`, `[{ name, value }]` or `[name, value, …]`. */
function headerPairs(headers: unknown): [string, unknown][] {
  if (isFields(headers)) return Object.entries(headers);
  return listOf(headers).flatMap((item, index, list): [string, unknown][] => {
    if (isFields(item)) return [[textOf(item.name), item.value]];
    return index % 2 === 0 ? [[textOf(item), list[index + 1]]] : [];
  });
}

function headerText(value: unknown): string {
  const first = Array.isArray(value) ? value[0] : value;
  return isFields(first) ? decodeUtf8(decodeBase64(textOf(first.base64_string))) : String(first ?? '');
}

/** What a response's headers say about its call. All others are dropped here, as they may hold credentials. */
export function detailsIn({ value }: RecordPart): Pick<CallDetails, 'headers' | 'requestId' | 'startedAt'> {
  const headers: Record<string, string> = {};
  let requestId: string | undefined;
  for (const [written, field] of headerPairs(value)) {
    const name = written.toLowerCase();
    if (REQUEST_ID_HEADER.test(name)) requestId ??= headerText(field);
    else if (KEPT_HEADER.test(name)) headers[name] = headerText(field);
  }
  return { headers, requestId, startedAt: timeFrom(headers.date) };
}

export const statusFrom = (value: unknown): number | undefined =>
  numberOf(value) ?? (Number.parseInt(textOf(value), 10) || undefined);

/** A time without a zone is in UTC, as LangSmith writes it. */
export const timeFrom = (value: unknown): number | undefined =>
  Date.parse(textOf(value).replace(/(?<=T[\d:.]{8,20})$/, 'Z')) || undefined;

/** A body that stands in the file as one or more encoded pieces. */
export function encodedBody(part: RecordPart, pieces: string[], decode = decodeBase64): Body | undefined {
  if (!pieces.some(Boolean)) return undefined;
  const reads = pieces.map((piece) => decode(piece));
  return { data: concatBytes(reads), range: part.range, sizes: reads.map(({ length }) => length) };
}

/** A body as text, parsed, or in a binary scalar. */
export function bodyIn(part: RecordPart): Body | undefined {
  const { base64_string } = fieldsOf(part.value);
  return typeof base64_string === 'string' ? encodedBody(part, [base64_string]) : part.body();
}
