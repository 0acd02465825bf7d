import { fieldsOf } from '../../../base/json';
import type { Container } from '../container';
import { bodyIn, detailsIn, statusFrom } from '../http-fields';

const MILLISECONDS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** Go writes a duration as `1m2.5s`. */
const millisecondsOf = (duration: string): number =>
  [...duration.slice(0, 40).matchAll(/([\d.]+)([^\d.]+)/g)].reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (MILLISECONDS[unit] ?? 0),
    0,
  );

export const goVcr: Container = {
  name: 'go-vcr',
  recognize({ request, response }): boolean {
    const { url, form, proto } = fieldsOf(request);
    if (typeof url !== 'string') return false;
    const { body, code, duration } = fieldsOf(response);
    return (form ?? proto ?? duration) !== undefined && (body ?? code) !== undefined;
  },
  file: { yaml: ['interactions:-'] },
  isHttp: true,
  createReader: (sink) => (interaction) => {
    const [request, response] = [interaction.get('request'), interaction.get('response')];
    const details = detailsIn(response.get('headers'));
    sink.http({
      ...details,
      range: response.range,
      url: request.get('url').text,
      method: request.get('method').text,
      request: bodyIn(request.get('body')),
      status: statusFrom(response.get('code', 'status').value),
      body: bodyIn(response.get('body')),
      endedAt: details.startedAt && details.startedAt + millisecondsOf(response.get('duration').text),
    });
  },
};
