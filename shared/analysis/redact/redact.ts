import { dequal } from 'dequal/lite';
import { concatBytes, decodeUtf8, encodeUtf8 } from '../../base/bytes';
import { withoutCredentials } from '../../base/credentials';
import { MAX_DOCUMENT_SIZE } from '../../base/limits';
import { allOf, asTexts, defineMessages } from '../../base/message';
import { RECORDING_START } from '../../capture/containers/formats/har';
import { type DecompressionBudget, isGzip } from '../../capture/gzip';
import { harFile, recordingLine } from '../../exchanges/wire/har-entry';
import { readStoredCalls } from '../../exchanges/wire/read-calls';
import { bordersOf, cutAt, type WireCall } from '../../exchanges/wire/wire-call';
import type { NormalizedResponse } from '../../protocols/normalized-response';
import { normalize } from '../normalize';
import { decompressed, type EditableBody, editableBody } from './bodies';
import { type Attempt, hidePrivateText } from './hide';

const texts = asTexts(
  defineMessages('redact', {
    tooLarge: 'The input is larger than the limit of {limit} MB. Redact only the part that shows the problem.',
    differs: 'The redacted copy differs from the original in these diagnoses: {codes}. Mention them in your report.',
    differsInResponses:
      'The redacted copy does not show the same responses as the original. Check it before you share it.',
  }),
);

export type Redaction = { bytes: Uint8Array; warning?: string | undefined } | { refusal: string };

/** No one way keeps every diagnosis, so each is tried until one does. The first reveals the least. */
const ATTEMPTS: readonly Attempt[] = [
  { style: 'uniform' },
  { style: 'distinct' },
  { style: 'uniform', keepsChoices: true },
  { style: 'distinct', keepsChoices: true },
  { style: 'uniform', joinsLines: true },
  { style: 'distinct', joinsLines: true },
];

/** The codes of each response. */
const diagnosesOf = (responses: NormalizedResponse[]): string[][] =>
  responses.map(({ findings }) => findings.map(({ code }) => code).sort());

/** Headers and encoded bodies cannot be edited in place, so a file of HTTP calls is written anew, as HAR. */
function editableCalls(calls: WireCall[], isRecording: boolean, budget: DecompressionBudget): EditableBody {
  const entries = calls.map((call) => {
    const received = concatBytes(call.chunks.map(({ bytes }) => bytes));
    const request = editableBody(decompressed(call.request ?? new Uint8Array(), budget));
    const body = editableBody(decompressed(received, budget));
    const result = (): WireCall => ({
      ...call,
      request: request.result(),
      headers: call.headers.filter(([name]) => !(isGzip(received) && /^content-(?:encoding|length)$/i.test(name))),
      chunks: cutAt(body.result(), bordersOf(call.chunks)),
      failure: call.failure && withoutCredentials(call.failure),
    });
    return { surfaces: [...request.surfaces, ...body.surfaces], result };
  });
  return {
    surfaces: entries.flatMap(({ surfaces }) => surfaces),
    result(): Uint8Array {
      const redacted = entries.map((entry) => entry.result());
      return encodeUtf8(isRecording ? redacted.map(recordingLine).join('') : harFile(redacted));
    },
  };
}

function warningFor(expected: string[][], actual: string[][]): string {
  const counts = [expected, actual].map((codes) => Map.groupBy(codes.flat(), (code) => code));
  const changed = [...new Set([...expected, ...actual].flat())].filter(
    (code) => counts[0]?.get(code)?.length !== counts[1]?.get(code)?.length,
  );
  return changed.length > 0 ? texts.differs({ codes: allOf(changed) }) : texts.differsInResponses();
}

/** A capture without credentials and without the users' text, which shows the same diagnoses. */
export function redact(original: Uint8Array): Redaction {
  const tooLarge = { refusal: texts.tooLarge({ limit: MAX_DOCUMENT_SIZE / 2 ** 20 }) };
  const input = decompressed(original, { left: MAX_DOCUMENT_SIZE + 1 });
  if (input.length > MAX_DOCUMENT_SIZE) return tooLarge;
  const responses = normalize(input);
  const expected = diagnosesOf(responses);
  const errors = [...new Set(responses.flatMap(({ error }) => (error?.source === 'provider' ? error.message : [])))];
  const calls = readStoredCalls(input);
  const isRecording = decodeUtf8(input.subarray(0, 100)).includes(RECORDING_START);

  let first: Redaction | undefined;
  for (const attempt of ATTEMPTS) {
    const budget = { left: MAX_DOCUMENT_SIZE };
    const capture = calls.length > 0 ? editableCalls(calls, isRecording, budget) : editableBody(input);
    if (budget.left === 0) return tooLarge;
    hidePrivateText(capture.surfaces, errors, attempt);
    const bytes = capture.result();
    const actual = diagnosesOf(normalize(bytes));
    if (dequal(actual, expected)) return { bytes };
    first ??= { bytes, warning: warningFor(expected, actual) };
  }
  return first as Redaction;
}
