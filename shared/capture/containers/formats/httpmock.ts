import { fieldsOf, isFields } from '../../../base/json';
import type { Container } from '../container';
import { bodyIn, detailsIn, encodedBody, statusFrom } from '../http-fields';
import type { Body, RecordPart } from '../records/record-part';

function bodyOf(message: RecordPart): Body | undefined {
  const encoded = message.get('body_base64');
  return encodedBody(encoded, [encoded.text]) ?? bodyIn(message.get('body', 'json_body'));
}

/** The recordings of Rust's httpmock: a YAML document for each call. They have a path but no host. */
export const httpmock: Container = {
  name: 'httpmock',
  recognize: ({ when, then }) => isFields(when) && 'status' in fieldsOf(then),
  file: { yaml: ['when:path:', 'when:method:'] },
  isHttp: true,
  createReader: (sink) => (mock) => {
    const [request, response] = [mock.get('when'), mock.get('then')];
    sink.http({
      ...detailsIn(response.get('header')),
      range: response.range,
      url: request.get('path').text,
      method: request.get('method').text,
      request: bodyOf(request),
      status: statusFrom(response.fields.status),
      body: bodyOf(response),
    });
  },
};
