import { decodeHex } from '../../../base/bytes';
import type { Container } from '../container';
import { detailsIn, encodedBody, statusFrom } from '../http-fields';
import type { Body, RecordPart } from '../records/record-part';

/** nock keeps a binary body as hex, and a compressed one as a list of hex chunks. */
function bodyOf(part: RecordPart): Body | undefined {
  const pieces = part.items().map(({ text }) => text);
  const isHex = pieces.length > 0 && pieces.every((piece) => piece !== '' && !/[^\da-f]/.test(piece));
  return isHex ? encodedBody(part, pieces, decodeHex) : part.body();
}

export const nock: Container = {
  name: 'nock',
  recognize: (value) => typeof value.scope === 'string' && typeof value.path === 'string' && 'response' in value,
  paths: [''],
  file: { json: ['[{"scope":"http'] },
  isHttp: true,
  createReader: (sink) => (call) =>
    sink.http({
      ...detailsIn(call.get('rawHeaders', 'headers')),
      range: call.get('response').range,
      url: call.get('scope').text.replace(/:443$/, '') + call.get('path').text,
      method: call.get('method').text,
      request: bodyOf(call.get('body')),
      status: statusFrom(call.fields.status),
      body: bodyOf(call.get('response')),
    }),
};
