import { expect, test } from 'vitest';
import { lintRequest } from '../../shared';
import { applyEdits, offsetAt } from '../lint/checks';

const URL = 'https://api.moonshot.ai/v1/chat/completions';
const BODY = { model: 'kimi-k2.6', messages: [{ role: 'user', content: 'Set "top_p": 1' }], top_p: 0.5 };
const json = JSON.stringify(BODY);
const dict = `{'model': 'kimi-k2.6', 'messages': [{'role': 'user', 'content': "It's None"}], 'stream': True, 'top_p': 0.5}`;

const marksOf = (text: string) =>
  lintRequest(text).map(({ severity, code, range }) => [
    severity,
    code,
    offsetAt(text, range.start) > text.lastIndexOf('top_p') - 3,
  ]);

test.each([
  ['a body', json, 'warning', ',"top_p":0.5'],
  ['a curl command', `curl ${URL} -d '${json}'`, 'error', ',"top_p":0.5'],
  ['a log line', `12:00:01 INFO POST ${URL} body=${json}\n12:00:02 INFO done`, 'error', ',"top_p":0.5'],
  [
    'a Python dict',
    `DEBUG Request options: {'method': 'post', 'url': '/chat/completions', 'json_data': ${dict}}`,
    'warning',
    ", 'top_p': 0.5",
  ],
  ['console.log output', "sending { model: 'kimi-k2.6', messages: [], top_p: 0.5 }", 'warning', ', top_p: 0.5'],
  ['a JSON log record', JSON.stringify({ level: 'debug', url: URL, body: json }), 'error', ''],
  [
    'a HAR file',
    JSON.stringify(
      {
        log: {
          entries: [
            { request: { method: 'POST', url: URL, postData: { text: json } }, response: { status: 400, content: {} } },
          ],
        },
      },
      null,
      2,
    ),
    'error',
    '',
  ],
  ['prefixed lines', JSON.stringify(BODY, null, 2).replace(/^/gm, 'api-1  | '), 'warning', ''],
])('%s is linted, marked on its key, and fixed where it can be edited', (_, text, severity, removed) => {
  expect(marksOf(text)).toEqual([[severity, 'refused-sampling', true]]);
  const edits = lintRequest(text)[0].fixes?.[0].edits ?? [];
  expect(applyEdits(text, edits)).toBe(text.replace(removed, ''));
});

test('prose gives nothing', () => expect(lintRequest('The model: it has no messages: none.')).toEqual([]));
