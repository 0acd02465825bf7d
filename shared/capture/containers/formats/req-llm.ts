import { fieldsOf, isFields } from '../../../base/json';
import type { Container } from '../container';
import { detailsIn, encodedBody, statusFrom, timeFrom } from '../http-fields';
import type { Body, RecordPart } from '../records/record-part';

const decoded = (part: RecordPart): Body | undefined =>
  encodedBody(
    part,
    part.items().map((piece) => piece.get('b64').text),
  );

/** The fixtures of Elixir's ReqLLM: one call in each file, with the reads of a stream in base64. */
export const reqLlm: Container = {
  name: 'ReqLLM',
  recognize: ({ request, response }) => isFields(response) && 'canonical_json' in fieldsOf(request),
  isHttp: true,
  createReader: (sink) => (fixture) => {
    const [request, response] = [fixture.get('request'), fixture.get('response')];
    const details = detailsIn(response.get('headers'));
    sink.http({
      ...details,
      range: response.range,
      url: request.get('url').text,
      method: request.get('method').text,
      request: request.get('canonical_json').body(),
      status: statusFrom(response.fields.status),
      body: decoded(fixture.get('chunks')) ?? decoded(response.get('body')) ?? response.get('body').body(),
      startedAt: details.startedAt ?? timeFrom(fixture.fields.captured_at),
    });
  },
};
