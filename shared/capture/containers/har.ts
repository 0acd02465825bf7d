import { type Fields, fieldsOf, isFields, listOf, textOf } from '../../base/json';
import { type EmbeddedStreams, pushByLine } from '../embedded-streams';
import { retryAfterAmong } from '../retry-after';
import type { CaptureSink } from '../types';
import type { ValueLocator } from '../value-locator';

const STATIC_ASSET = /^(?:image|font|audio|video)\/|script|css/;

/** Reads an entry of a HAR file, and says whether it was one. Of the headers, only `retry-after` is read. */
export function readHarEntry(
  entry: Fields,
  locator: ValueLocator,
  sink: CaptureSink,
  embedded: EmbeddedStreams,
): boolean {
  const { request, response } = entry;
  if (!isFields(request) || !isFields(response)) return false;
  const { status, statusText, content } = response;
  if (typeof status !== 'number' || !isFields(content) || !('mimeType' in content || 'text' in content)) return false;
  const logContext = textOf(entry.startedDateTime);
  const url = textOf(request.url);

  function readBody(body: Fields): void {
    const capture = textOf(body.text) && embedded.nest();
    if (!capture) return;
    pushByLine(capture, locator.embeddedText(body, 'text', body.encoding === 'base64', logContext));
    capture.end();
  }

  sink.beginEntry();
  if (url && request.method !== 'OPTIONS') sink.url(url, logContext);
  readBody(fieldsOf(request.postData));
  sink.head({
    status,
    reason: textOf(statusText),
    range: locator.locate(...locator.offsetsOf(response)),
    logContext,
    prefix: '',
    isArchived: true,
    retryAfter: retryAfterAmong(
      listOf(response.headers)
        .map(fieldsOf)
        .map(({ name, value }) => [textOf(name), value]),
    ),
    ...(!content.text && { missingBody: { error: textOf(response._error) } }),
  });
  if (!STATIC_ASSET.test(textOf(content.mimeType))) readBody(content);
  sink.endEntry(true);
  return true;
}
