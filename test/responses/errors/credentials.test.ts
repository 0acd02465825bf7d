import { expect, test } from 'vitest';
import type { WireEvent } from '../../../shared';
import { only } from '../read';

const KEY = 'Zq7Lm2Vx9Rt4Bn8Kd3Wf6Hy1';

test.each([
  `Illegal header value b'Bearer ${KEY} '`,
  `upstream refused Authorization: Basic ${KEY}==`,
  `map[Authorization:[Bearer ${KEY}] X-Api-Key:[${KEY}]]`,
  `http.Header{"X-Goog-Api-Key":[]string{"${KEY}"}}`,
  `Headers([('authorization', 'Bearer ${KEY}'), (b'api-key', b'${KEY}')])`,
  `{"x-api-key" => "${KEY}", "x-portkey-virtual-key": ["${KEY}"]}`,
  JSON.stringify({ headers: JSON.stringify({ 'x-auth-token': KEY }) }),
  `Ocp-Apim-Subscription-Key: ${KEY}, Cookie: theme=dark; session=${KEY}`,
  `Incorrect API key provided: ${KEY}. You can find your key in the console.`,
  `Received API Key = ${KEY}`,
  `The API key '${KEY}' is expired`,
  `无效的令牌：${KEY}`,
  `[${KEY}]无效的令牌`,
  `The token '${KEY}' is invalid`,
  `Api key is invalid: ${KEY}`,
  `Header{name=x-api-key, value=${KEY}}`,
  `{"name":"Authorization","value":"${KEY}"}`,
  `Authorization=Bearer%20${KEY}`,
  `x-api-key\t${KEY}`,
  `No user for\nsk-proj-${KEY}`,
])('a key is hidden in the result, the event and the raw body: %s', (message) => {
  const events: WireEvent[] = [];
  const response = only({ error: { message } }, { raw: true, onEvent: (event) => events.push(event) });
  expect(response.error?.message).toContain('REDACTED');
  expect(response.raw_response).toEqual({ error: { message: response.error?.message } });
  expect(JSON.stringify([response, events])).not.toContain(KEY.slice(4, 12));
});

test.each([
  'Invalid key: max_output_tokens_2',
  'Invalid token (request id: 20270106063814Zq7Lm2Vx9Rt4)',
  'Incorrect API key provided: sk-proj-Zq7L****************6Hy1. You can find your key in the console.',
  'Incorrect API key provided: undefined.',
  'Authentication Fails, Your api key: ****6Hy1 is invalid',
  'Received API Key = sk-...6Hy1',
  'Provide your API key in an Authorization header using Bearer auth (i.e. Authorization: Bearer YOUR_KEY).',
  'Unexpected token: u0041abcd. Unknown key: reasoning_effort2. Set max_tokens: 100000000.',
  'x-api-key: required',
])('a message without a readable key stays as it is: %s', (message) => {
  expect(only({ error: { message } }).error?.message).toBe(message);
});
