import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { CLI, folderWith } from './folder';

const CLEAN = 'dialect: deepseek\nmodel: deepseek-flash\n';
const IGNORED = `${CLEAN}temperature: 0.2\n`;
const ALIAS = `${CLEAN}thinking: { effort: medium }\n`;

describe('the summary', () => {
  test('counts files and calls', () => {
    const { run } = folderWith({ 'a.yaml': `${CLEAN}---\n${CLEAN}`, 'b.json': '{}' });
    expect(run('lint')).toMatchObject({ stdout: 'No findings.\n2 files read, 2 calls checked\n', stderr: '' });
  });

  test('follows .gitignore as git does, above and below the folder', () => {
    const files = ['app/a.env', 'app/kept.env', 'app/built/b.yaml', 'app/c.yaml', 'app/deep/c.yaml'];
    const { run } = folderWith({
      ...Object.fromEntries(files.map((file) => [file, 'model: gpt-4'])),
      '.git/HEAD': '',
      '.gitignore': '*.env\r\nbuilt/\r\n',
      'app/.gitignore': '!kept.env\n/c.yaml\n',
    });
    const filesOf = (path) => JSON.parse(run(`lint ${path} --format json`).stdout).map(({ file }) => file);
    expect(filesOf('app')).toEqual(['app/deep/c.yaml', 'app/kept.env']);
    expect(filesOf('app/built')).toEqual(['app/built/b.yaml']);
  });

  test('reads every text file of a folder for model ids', () => {
    const { run } = folderWith({ '.env': 'MODEL=kimi-k3', Dockerfile: 'ENV MODEL kimi-k3', blob: '\0MODEL=gpt-4' });
    const stdout = 'No findings.\n2 files read, 0 calls checked, 2 other model ids checked\n';
    expect(run('lint')).toMatchObject({ stdout, stderr: '' });
  });

  test.each([
    ['old.yaml', ALIAS, 'Skipped old.yaml: the workspace file ignores it.'],
    ['a.pdf', 'text', 'Skipped a.pdf: this type of file is not supported.'],
    ['a.json', Uint8Array.from([31, 139, 8, 0]), 'Skipped a.json: it is not UTF-8 text'],
    ['a.json', '{ dialect: "kimi", model: "tide" }', 'Skipped a.json: it has a syntax error'],
    ['a.json', '{}', 'No provider config, request, SDK call or model id was found in a.json.'],
  ])('never calls %s clean when nothing in it was checked', (file, content, note) => {
    const { run } = folderWith({ [file]: content, 'llm-dialect.config.json': '{ "ignore": ["old.*"] }' });
    const { stdout, stderr } = run(`lint ${file}`);
    expect(stdout).toMatch(/^No calls or model ids were found/);
    expect(stderr).toContain(note);
  });
});

test('--max-warnings fails only past its limit', () => {
  const { run } = folderWith({ 'a.yaml': IGNORED });
  expect(['1', '0', 'many'].map((limit) => run(`lint --max-warnings ${limit}`).status)).toEqual([0, 1, 2]);
});

describe('a baseline', () => {
  test('accepts moved and reformatted findings, but not changed or further ones', () => {
    const { run, write } = folderWith({ 'a.yaml': ALIAS });
    const newLines = (text: string) => {
      write('a.yaml', text);
      return JSON.parse(run('lint --baseline ci/b.json --format json').stdout).map(({ range }) => range.start.line);
    };
    write('ci/keep', '');
    expect(run('lint --baseline ci/b.json --update-baseline').status).toBe(0);
    expect(
      newLines(`# moved\r\nllm:\r\n  thinking:\r\n    effort: "medium"\r\n${CLEAN.replace(/^(?=.)/gm, '  ')}`),
    ).toEqual([]);
    expect(newLines(`${ALIAS}---\n${ALIAS}`)).toEqual([6]);
    expect(newLines(ALIAS.replace('medium', 'xhigh'))).toEqual([2]);
  });

  test('an update of some files keeps the entries of the others', () => {
    const { run, write, read } = folderWith({ 'a.yaml': ALIAS, 'b.yaml': ALIAS });
    run('lint --baseline base.json --update-baseline');
    write('a.yaml', CLEAN);
    run('lint a.yaml --baseline base.json --update-baseline');
    expect(Object.keys(JSON.parse(read('base.json').toString()).files)).toEqual(['b.yaml']);
  });

  test.each(['{ "name": "app" }', '{ "version": 2, "files": {} }', '<<<<<<<'])('%s is never overwritten', (text) => {
    const { run, read } = folderWith({ 'base.json': text });
    expect(run('lint --baseline base.json --update-baseline').status).toBe(2);
    expect(read('base.json').toString()).toBe(text);
  });
});

test('a workspace file lowers the severity of the codes about a whole file', () => {
  const rules = { 'syntax-error': 'warning', 'limit-exceeded': 'info', 'invalid-workspace': 'warning' };
  const { run } = folderWith({
    'a.llm.json': '{ "a" 1 }',
    'b.llm.yaml': `# ${'x'.repeat(5 << 20)}`,
    'llm-dialect.config.json': JSON.stringify({ rules, nope: 1 }),
  });
  const { stdout, status } = run('lint --format json');
  expect(Object.fromEntries(JSON.parse(stdout).map(({ code, severity }) => [code, severity]))).toEqual(rules);
  expect(status).toBe(0);
});

test('each SARIF rule has what code scanning requires', () => {
  const { rules } = JSON.parse(folderWith({}).run('lint --format sarif').stdout).runs[0].tool.driver;
  const text = { text: expect.stringMatching(/\.$/) };
  for (const rule of rules) expect(rule).toMatchObject({ shortDescription: text, fullDescription: text, help: text });
});

test('the findings of JSON Lines are not kept in memory', () => {
  const line = '{"model":"kimi-k3","messages":[],"reasoning_effort":"medium"}\n';
  const { root } = folderWith({ 'a.jsonl': line.repeat(20_000) });
  const args = ['--max-old-space-size=48', CLI, 'lint', '--format', 'github'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8', maxBuffer: 1 << 26 });
  expect(stdout.trimEnd().split('\n')).toHaveLength(20_000);
}, 60_000);

test.skipIf(process.platform === 'win32')('the GitHub Action passes its inputs on', () => {
  const { root } = folderWith({ 'my app/a.yaml': IGNORED, 'b.yaml': ALIAS });
  const { run } = parse(readFileSync('action.yml', 'utf8')).runs.steps.at(-1);
  const env = { ...process.env, GITHUB_ACTION_PATH: process.cwd(), PATHS: 'my app\n', MAX_WARNINGS: '0' };
  expect(spawnSync('bash', ['-eo', 'pipefail', '-c', run], { cwd: root, env, encoding: 'utf8' })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::warning file=my app\/a\.yaml[^\n]*\n$/),
  });
});
