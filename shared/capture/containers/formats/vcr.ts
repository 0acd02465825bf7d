import { decodeHex } from '../../../base/bytes';
import { fieldsOf, isFields } from '../../../base/json';
import type { Container } from '../container';
import { bodyIn, detailsIn, encodedBody, statusFrom, timeFrom } from '../http-fields';
import type { Body, RecordPart } from '../records/record-part';

const BODY_TYPES: readonly unknown[] = ['json', 'text', 'binary', 'none'];

/** A custom serializer may keep JSON parsed, and vcrpy once wrote httpx's responses with `content`. */
function bodyOf(message: RecordPart): Body | undefined {
  const saved = message.get('parsed_body', 'body', 'content');
  if (message.get('parsed_body').exists) return bodyIn(saved);
  if ('string' in saved.fields) return bodyIn(saved.get('string'));
  if (!BODY_TYPES.includes(saved.fields.type)) return bodyIn(saved);
  // `body: { type: json, content: … }`, with binary content in hex.
  const content = saved.get('content');
  return saved.fields.type === 'binary'
    ? encodedBody(content, [content.text.replace(/\s/g, '')], decodeHex)
    : bodyIn(content);
}

/** vcrpy's cassettes, and those of Ruby VCR, whose layout it took over. */
export const vcr: Container = {
  name: 'VCR',
  recognize: ({ request, response }) =>
    isFields(response) && 'uri' in fieldsOf(request) && ('headers' in response || isFields(response.status)),
  paths: ['interactions', 'http_interactions'],
  file: {
    yaml: ['interactions:-', 'http_interactions:-', '-request:body:', '-request:method:', '-request:headers:'],
    json: ['{"http_interactions":[', '{"interactions":[{"request"', '{"version":1,"interactions":['],
  },
  isHttp: true,
  createReader: (sink) => (interaction) => {
    const [request, response] = [interaction.get('request'), interaction.get('response')];
    const details = detailsIn(response.get('headers'));
    sink.http({
      ...details,
      range: response.range,
      url: request.get('uri').text,
      method: request.get('method').text,
      request: bodyOf(request),
      status: statusFrom(response.get('status').fields.code ?? response.fields.status_code ?? response.fields.status),
      body: bodyOf(response),
      startedAt: details.startedAt ?? timeFrom(interaction.fields.recorded_at),
    });
  },
};
