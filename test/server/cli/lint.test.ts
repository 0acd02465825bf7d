import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, folderWith } from './folder';

const ALIAS = 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { effort: medium }\n';
const IGNORED = 'dialect: deepseek\nmodel: deepseek-flash\ntemperature: 0.2\n';
const filesOf = (stdout: string) => JSON.parse(stdout).map(({ file }) => file.replaceAll('\\', '/'));

test('exit codes tell errors from warnings and from unreadable input', () => {
  const { run } = folderWith({
    'error.yaml': ALIAS,
    'warning.yaml': IGNORED,
    'noise.json': Uint8Array.from([0, 255, 123, 254]),
  });
  const calls = [
    'error.yaml',
    'warning.yaml',
    'warning.yaml --strict',
    'noise.json',
    'missing.yaml',
    '--nope',
    '--format xml',
  ];
  expect(calls.map((args) => run(`lint ${args}`).status)).toEqual([1, 0, 1, 0, 2, 2, 2]);
  const { stdout, stderr } = run('lint missing.yaml error.yaml');
  expect([stderr, stdout.split('\n')[0]]).toEqual([
    'llm-dialect: missing.yaml: no such file or directory\n',
    'error.yaml:3:13 error effort-alias',
  ]);
});

test('a folder is walked without what git or the workspace file ignores', () => {
  const { run } = folderWith({
    '.git/HEAD': '',
    '.gitignore': 'built/\n',
    'llm-dialect.config.json': '{ "ignore": ["old.*"] }',
    '.hidden/a.yaml': ALIAS,
    'app/.gitignore': 'local.yaml\n',
    'app/b.yaml': ALIAS,
    'app/local.yaml': ALIAS,
    'app/old.yaml': ALIAS,
    'app/built/c.yaml': ALIAS,
    'node_modules/x/d.yaml': ALIAS,
  });
  expect(filesOf(run('lint --format json').stdout)).toEqual(['.hidden/a.yaml', 'app/b.yaml']);
  expect(filesOf(run('lint app app/b.yaml --format json').stdout)).toEqual(['app/b.yaml']);
});

test('a broken workspace file is reported, and its sound entries apply', () => {
  const { run } = folderWith({
    'a/b.yaml': ALIAS,
    'llm-dialect.config.json': '{ "rules": { "effort-alias": "off", "nope": "off" } }',
  });
  expect(filesOf(run('lint a --format json').stdout)).toEqual(['llm-dialect.config.json']);
});

test.skipIf(process.platform === 'win32')('a link that loops costs only itself, even as the workspace file', () => {
  const { run, root } = folderWith({ 'app/a.yaml': ALIAS });
  for (const name of ['app/loop.yaml', 'llm-dialect.config.json']) symlinkSync(join(root, name), join(root, name));
  const { stdout, stderr } = run('lint app --format json');
  expect(filesOf(stdout)).toEqual(['app/a.yaml']);
  expect(stderr).toMatch(/^llm-dialect: llm-dialect\.config\.json: [^\n]+\n$/);
});

test('standard input is read, with the URL that it goes to', () => {
  const { stdout } = folderWith({}).run(
    'lint - --url https://api.moonshot.ai/v1/chat/completions --format json',
    '{"model":"kimi-k3","n":2}',
  );
  expect(JSON.parse(stdout)).toMatchObject([{ code: 'refused-sampling', severity: 'error', pointer: '/n' }]);
});

test.each(['text', 'json', 'sarif', 'github'])('%s never prints a credential that stands near a finding', (format) => {
  const { run } = folderWith({
    'a.json':
      '{"key":"hunter","dialect":"kimi","pin":90210,"top_p":0.1,"token":"swordfish=","model":"kimi-k3","n":"high","auth":"a b:c"}',
    'b.yaml':
      'dialect: kimi\nmodel: kimi-k3\nbase_url: https://me:hunter@api.deepseek.com/?key=swordfish\ntop_p: 0.1 # hunter\nthinking: { api_key: swordfish }',
    'c.sh': `curl -u me:hunter "https://me:swordfish@aiplatform.googleapis.com/v1/models/gemini-9:generateContent?key=hunter" -H 'k: swordfish' -d '{"contents":[],"generationConfig":{"topP":2}}' -H 'x:hunter'`,
    'e.yaml': 'dialect: kimi\nmodel: kimi-k3\n  api_key hunter',
    'f.js': "ai.chat.completions.create({ model: 'kimi-k3', extra_body: { api_key: 'hunter', n: 1 } })",
    'd.py': "OpenAI(api_key='hunter').responses.create(model='o3', top_p=0, extra_headers={'k': 'swordfish'})",
  });
  const { stdout } = run(`lint --format ${format}`);
  for (const file of ['a.json', 'b.yaml', 'c.sh', 'd.py', 'e.yaml', 'f.js']) expect(stdout).toContain(file);
  expect(stdout).not.toMatch(/hunter|swordfish|90210/);
});

test('what a report quotes cannot act on a terminal, a workflow or a SARIF viewer', () => {
  const { run } = folderWith({
    'a,b.json': JSON.stringify({ dialect: 'kimi', model: 'kimi-k3', thinking: { mode: '\n::stop\u009b2J%[a](b)' } }),
  });
  expect(run('lint').stdout).not.toContain('\u009b');
  expect(run('lint --format github').stdout).toMatch(
    /^::error file=a%2Cb\.json,line=1,[^\n]*\\n::stop[^\n]*2J%25[^\n]*\n$/,
  );
  const [result] = JSON.parse(run('lint --format sarif').stdout).runs[0].results;
  expect([result.message.text, result.locations[0].physicalLocation.artifactLocation.uri]).toEqual([
    expect.stringContaining('\\[a\\](b)'),
    'a%2Cb.json',
  ]);
});

test('a closed pipe ends it quietly', async () => {
  const { root } = folderWith({ 'a.yaml': `${ALIAS}---\n`.repeat(2000) });
  const child = spawn(process.execPath, [CLI, 'lint'], { cwd: root });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([stderr.join(''), status]).toEqual(['', 1]);
});

describe('--fix', () => {
  const text = `\ufeff# 语音 😀\r\n${ALIAS.replaceAll('\n', '\r\n')}temperature: 0.2`;

  test.each(['utf8', 'utf16le'] as const)('changes no other byte of a %s file', (encoding) => {
    const { run, read } = folderWith({ 'a.yaml': Buffer.from(text, encoding) });
    expect(run('lint --fix').status).toBe(0);
    expect(read('a.yaml')).toEqual(Buffer.from(text.replace('medium', 'high'), encoding));
  });

  test.skipIf(process.platform === 'win32')('writes through a link, and keeps the mode', () => {
    const { run, read, root } = folderWith({ 'real.txt': ALIAS });
    chmodSync(join(root, 'real.txt'), 0o640);
    symlinkSync('real.txt', join(root, 'link.yaml'));
    run('lint --fix');
    expect(read('real.txt').toString()).toContain('high');
    expect([
      lstatSync(join(root, 'link.yaml')).isSymbolicLink(),
      statSync(join(root, 'real.txt')).mode & 0o777,
    ]).toEqual([true, 0o640]);
  });

  test('leaves a read-only file as it is, and reports its findings', () => {
    const { run, read, root } = folderWith({ 'a.yaml': ALIAS });
    chmodSync(join(root, 'a.yaml'), 0o444);
    expect(run('lint --fix')).toMatchObject({ status: 1, stderr: expect.stringContaining('is read-only') });
    expect(read('a.yaml').toString()).toBe(ALIAS);
  });

  test('lints a file that does not decode cleanly, and never rewrites it', () => {
    const bytes = Buffer.concat([Buffer.from('# '), Buffer.from([0xd3, 0xef, 0xd2, 0xf4]), Buffer.from(`\n${ALIAS}`)]);
    const { run, read } = folderWith({ 'a.yaml': bytes });
    expect(run('lint --fix')).toMatchObject({ status: 1, stderr: expect.stringContaining('not valid UTF-8') });
    expect(read('a.yaml')).toEqual(bytes);
  });
});
