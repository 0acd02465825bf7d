import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { checkFix, isWarningOrError } from '../../lint/checks';

const claude = (args: string, method = 'messages.create') =>
  `Anthropic().${method}(model="claude-sonnet-4-6", max_tokens=2000, messages=m, ${args})`;
const responses = (args: string) => `OpenAI().responses.create(model="gpt-5.5", input=x, ${args})`;
const findingsOf = (text: string) => lint(text, { filename: 'a.py' }).filter(isWarningOrError);

test.each([
  [claude('temperature=0.2'), 'warning', 'Since version 1.0'],
  [claude('top_k=k', 'beta.messages.stream'), 'warning', 'Since version 1.0'],
  [claude('stop=["x"]'), 'error', 'Use `stop_sequences`'],
  [claude('response_format=f'), 'error', 'Use `output_config.format`'],
  [claude('betas=["x"]'), 'error', 'client.beta'],
  [claude('stream=True', 'messages.stream'), 'error', 'Remove it'],
  [responses('response_format=f'), 'error', 'Use `text.format`'],
  [responses('seed=1'), 'error', 'Remove it'],
  [responses('stop="x"'), 'error', 'Remove it'],
])('%s raises a TypeError', (text, severity, remedy) => {
  expect(findingsOf(text)).toMatchObject([
    { code: 'dropped-option', severity, message: expect.stringContaining(remedy) },
  ]);
});

test.each([
  claude('extra_body={"temperature": 0.2}, timeout=5, extra_headers=h'),
  claude('betas=["x"], mcp_servers=s', 'beta.messages.create'),
  claude('output_format=Tide', 'messages.parse'),
  claude('keyword_of_a_newer_version=1'),
  responses('text_format=Tide').replace('create', 'parse'),
])('%s is accepted', (text) => expect(findingsOf(text)).toEqual([]));

test('a removed keyword moves into extra_body', () => {
  checkFix('a.py', claude('temperature=0.2'), claude('extra_body={"temperature": 0.2}'));
});

test('what the model refuses is not moved', () => {
  const text = 'import anthropic\nclient.messages.create(model="claude-opus-5", temperature=0.2)';
  expect(findingsOf(text)).toMatchObject([{ code: 'refused-sampling' }]);
});
