import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { chat, completion, jsonl } from '../../responses/wire';

const CLI = ['dist/cli.js', 'normalize'];
const run = (args: string[], input = '') =>
  spawnSync(process.execPath, [...CLI, ...args], { input, encoding: 'utf8', maxBuffer: 1e8 });
const example = (name: string) => join('examples/responses', name);

test.each([
  [
    'healthy-tool-call.sse',
    0,
    /^Complete {2}openai-completions.*Reasoning\n.*Answer\n.*Tool call next_ferry.*470 in total/s,
  ],
  ['curl-session.txt', 0, /^Complete {2}gemini · gemini-2.5-flash · HTTP 200 · finish: stop \(STOP\)/],
  ['cut-stream.sse', 1, /^Truncated.*cut-stream.sse:\d+:\d+ {2}warning.*stream-cut.*Mix 500 g of/s],
  ['provider-error.json', 1, /^Provider error.*retry after 21s/s],
  ['gateway.log', 1, /1 +2 +Provider error +429.*\n2 .*Truncated.*\n3 .*Complete.*\n4 .*Limit reached.*4 responses/s],
])('%s', (name, status, output) => {
  expect(run([example(name)])).toMatchObject({ status, stdout: expect.stringMatching(output), stderr: '' });
});

test('--index picks one response, and its exit code', () => {
  expect(run([example('gateway.log'), '--index', '3'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('simmer them'),
  });
});

test.each([
  ['the limit', chat(['a'], 'length'), 0],
  ['a damaged event', chat(['a', 'b']).replace('"b"}', '"b'), 1],
  ['a missing head', chat(['a', 'b']).slice(20), 1],
  ['no response', 'Hello.', 2],
])('the exit code for %s', (_, input, status) => {
  expect(run(['-'], input).status).toBe(status);
});

test('JSON output is what the library gives, also for long texts', () => {
  const input = jsonl([completion({ content: '😀\x9b"'.repeat(200_000) }), completion({ content: 'b' })]);
  expect(JSON.parse(run(['--format', 'json'], input).stdout)).toEqual(normalize(input));
});

test("a model's text cannot act on the terminal", () => {
  const hostile = '\x1b]0;x\x07\x9b2J\r';
  const body = completion(
    { content: hostile, tool_calls: [{ id: hostile, function: { name: hostile, arguments: hostile } }] },
    hostile,
    { model: hostile },
  );
  for (const { stdout } of [
    run([], jsonl([body])),
    run([], jsonl([body, body])),
    run(['--format', 'json'], jsonl([body])),
  ]) {
    expect(stdout).toContain('\\u001b]0;x');
    expect([...'\x1b\x07\x9b\r'].filter((character) => stdout.includes(character))).toEqual([]);
  }
});

test('--schema reports each violation', () => {
  const file = join(mkdtempSync(join(tmpdir(), 'llm-dialect-')), 'schema.json');
  writeFileSync(file, `\ufeff${JSON.stringify({ properties: { port: { type: 'number' } } })}`);
  expect(run([example('curl-session.txt'), '--schema', file]).stdout).toMatch(/at `\/port`.*schema-violation/);
});

test.each([
  [['examples'], /is a folder/],
  [['missing.sse'], /missing\.sse/],
  [[example('gateway.log'), '--index', '9'], /has 4 responses/],
  [['-', '--format', 'xml'], /text or json/],
  [['-', '--schema', example('gateway.log')], /not a JSON Schema/],
])('%j is refused in one line', (args, message) => {
  const { status, stderr } = run(args);
  expect([status, stderr.trim().split('\n').length]).toEqual([2, 1]);
  expect(stderr).toMatch(message);
});

test('a closed pipe ends it quietly', async () => {
  const child = spawn(process.execPath, CLI);
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  child.stdout.once('data', () => child.stdout.destroy());
  child.stdin.end(JSON.stringify(completion({ content: 'word '.repeat(1e6) })));
  expect([...(await once(child, 'close')), stderr]).toEqual([0, null, '']);
});

test.each(['text', 'json'])('many small bodies are printed as %s in a small heap', (format) => {
  const bodies = Array.from({ length: 30_000 }, (_, at) => completion({ content: `n${at}` }, at ? 'stop' : 'error'));
  const args = ['--max-old-space-size=40', ...CLI, '--format', format];
  const { status, stdout } = spawnSync(process.execPath, args, {
    input: jsonl(bodies),
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  expect(status).toBe(1);
  expect(format === 'json' ? JSON.parse(stdout) : stdout.match(/^\d+ {2}/gm)).toHaveLength(bodies.length);
});
