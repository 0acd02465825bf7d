import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { testRule } from '../rule-tester';

const curl = (headers: string, fields = '') =>
  `curl https://api.anthropic.com/v1/messages -H "x-api-key: $KEY" ${headers} \\
  -d '{"model": "claude-opus-5", "max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]${fields}}'`;

const VERSION = '--header "Anthropic-Version: 2023-06-01"';

testRule('missing-header', {
  filename: 'ask.sh',
  faulty: curl(''),
  clean: curl(VERSION),
  severity: 'error',
  pointer: '',
  message:
    'Anthropic requires the header `anthropic-version`. The request will be rejected. Add `anthropic-version: 2023-06-01`.',
  fixes: {},
});

const findingsIn = (text: string, filename: string) =>
  lint(text, { filename }).filter(({ code }) => code === 'missing-header');

test.each(['-H "$VERSION"', '-H @headers.txt', '$CURL_OPTIONS', '-K curlrc'])('%s may bring the header', (more) =>
  expect(findingsIn(curl(more), 'ask.sh')).toEqual([]),
);

const EDITS = '{"edits": [{"type": "clear_tool_uses_20250919"}]}';

test.each([
  ['', 1],
  ['-H "anthropic-beta: private-beta-2027"', 1],
  ['-H "anthropic-beta: a,context-management-2025-06-27"', 0],
  ['-H "anthropic-beta: $BETAS"', 0],
])('a beta field with %j', (header, count) => {
  const findings = findingsIn(curl(`${VERSION} ${header}`, `, "context_management": ${EDITS}`), 'ask.sh');
  expect(findings).toHaveLength(count);
  expect(JSON.stringify(findings)).not.toContain('private-beta');
});

test.each([
  ['', '', 1],
  ['', 'betas=["context-management-2025-06-27"]', 0],
  ['', 'betas=BETAS', 0],
  ['', 'extra_headers=headers', 0],
  ['default_headers=headers', '', 0],
])('a beta field in an SDK call with %j and %j', (client, call, count) => {
  const code = `import anthropic
anthropic.Anthropic(${client}).beta.messages.create(model="claude-opus-5", max_tokens=9, messages=m, context_management=${EDITS}, ${call})`;
  expect(findingsIn(code, 'ask.py')).toHaveLength(count);
});
