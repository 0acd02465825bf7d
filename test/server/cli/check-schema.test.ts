import { expect, test } from 'vitest';
import { folderWith } from './folder';

const tools = (name: string) => JSON.stringify({ tools: [{ name, inputSchema: { type: 'object', properties: {} } }] });

test('says who rejects a tool, why and where', () => {
  const { status, stdout } = folderWith({ 'tools.json': tools('ferries.next') }).run('check-schema tools.json');
  expect(status).toBe(1);
  expect(stdout).toMatch(/OpenAI does not accept the tool name "ferries.next".*\n {4}Line 1, in `ferries.next`/);
  expect(stdout).toMatch(/^Gemini +No known problem$/m);
});

test('strict mode sets the exit code only if it is named', () => {
  const { run } = folderWith({});
  expect(run('check-schema', tools('next')).status).toBe(0);
  const { status, stdout } = run('check-schema - --vendors google,openai-strict --format json', tools('next'));
  expect(status).toBe(1);
  expect(JSON.parse(stdout).vendors).toMatchObject([{ verdict: 'no-known-problem' }, { verdict: 'rejected' }]);
});

test.each([
  ['check-schema', '{\n"type" "object" }', 'stdin:2:'],
  ['check-schema --vendors acme', tools('next'), 'Unknown vendor "acme"'],
])('%s exits with 2 and says why', (args, input, message) =>
  expect(folderWith({}).run(args, input)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) }),
);
