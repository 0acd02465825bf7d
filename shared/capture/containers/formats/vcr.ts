import { fieldsOf, isFields } from '../../../base/json';
import type { Container } from '../container';
import { bodyIn, detailsIn, statusFrom, timeFrom } from '../http-fields';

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
    // A custom serializer may keep JSON parsed, and vcrpy once wrote httpx's responses with `content`.
    const [sent, body] = [request, response].map((message) => {
      const saved = message.get('parsed_body', 'body', 'content');
      const isWrapped = 'string' in saved.fields && !message.get('parsed_body').exists;
      return bodyIn(isWrapped ? saved.get('string') : saved);
    });
    const details = detailsIn(response.get('headers'));
    sink.http({
      ...details,
      range: response.range,
      url: request.get('uri').text,
      method: request.get('method').text,
      request: sent,
      status: statusFrom(response.get('status').fields.code ?? response.fields.status_code),
      body,
      startedAt: details.startedAt ?? timeFrom(interaction.fields.recorded_at),
    });
  },
};
