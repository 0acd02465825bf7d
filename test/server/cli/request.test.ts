import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { folderWith } from './folder';

const CONFIG = {
  dialect: 'qwen',
  model: 'qwen3.7-plus',
  api_key: 'hunter',
  base_url: 'https://me:hunter@dashscope.aliyuncs.com/compatible-mode/v1?key=hunter',
  thinking: { mode: 'disabled' },
  extra_fields: { note: `it's "$HOME" \`a\` \\ \`\`\``, vault: { apiKey: 'hunter' } },
};
const blockOf = (page: string, language: string) =>
  new RegExp(`^(\`{3,})${language}\\n([^]*?)\\n\\1$`, 'm').exec(page)[2];

test('prints the body, with a credential as a variable', () => {
  const { status, stdout } = folderWith({ 'a.json': JSON.stringify(CONFIG) }).run('request a.json');
  expect([status, JSON.parse(stdout)]).toEqual([
    0,
    { model: 'qwen3.7-plus', enable_thinking: false, note: CONFIG.extra_fields.note, vault: { apiKey: '${API_KEY}' } },
  ]);
});

test('prints no body for a config with an error, without a config, or that would lose digits', () => {
  const { run } = folderWith({
    'a.yaml': 'dialect: kimi\nmodel: kimi-k3\ntop_p: 0',
    'b.yaml': 'a: 1',
    'c.yaml': 'dialect: vllm\nmodel: m\nextra_fields: { seed: 12345678901234567891 }',
  });
  expect(
    ['a', 'b', 'c', 'd'].map((name) => run(`request ${name}.yaml`)).map(({ status, stdout }) => [status, stdout]),
  ).toEqual([
    [1, ''],
    [2, ''],
    [1, ''],
    [2, ''],
  ]);
});

test('the calls of a preview lint clean, and hold no credential', () => {
  const { stdout } = folderWith({ 'a.json': JSON.stringify(CONFIG) }).run('request a.json --format markdown');
  expect(stdout).not.toContain('hunter');
  for (const [language, filename] of Object.entries({ sh: 'a.sh', python: 'a.py', typescript: 'a.ts' })) {
    const code = blockOf(stdout, language);
    expect(lint(code, { filename })).toEqual([]);
    // The call was understood, as a fault in it is found.
    expect(lint(code.replace('qwen3.7-plus', 'qwq-plus'), { filename }).map(({ code }) => code)).toContain(
      'cannot-disable-thinking',
    );
  }
  expect(blockOf(stdout, 'python')).toMatch(/extra_body=\{\s+"enable_thinking": False/);
});

test.skipIf(process.platform === 'win32')('a shell reads the curl command’s body back as it was', () => {
  const { stdout } = folderWith({ 'a.json': JSON.stringify(CONFIG) }).run('request a.json --format markdown');
  const script = `curl() { for last; do :; done; printf %s "$last"; }\n${blockOf(stdout, 'sh')}`;
  const body = JSON.parse(
    execFileSync('sh', ['-c', script], { encoding: 'utf8', env: { ...process.env, API_KEY: 'k' } }),
  );
  expect(body).toMatchObject({ note: CONFIG.extra_fields.note, vault: { apiKey: 'k' } });
});

test('models prints the rows that match, with the workspace’s own', () => {
  const { run } = folderWith({
    'llm-dialect.config.json': '{ "models": [{ "dialect": "kimi", "model": "kimi-k4", "like": "kimi-k3" }] }',
  });
  expect(run('models KIMI-k4').stdout.split('\n')[1].split(/ {2,}/)).toEqual([
    'kimi-k4',
    'kimi',
    'openai-completions',
    'always',
    'low, high, max*',
    'none',
    'always',
  ]);
});
