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

const UUID = '3b9d7c1e-52af-4e08-9c6d-71f0a2b8e4d5';
const previewOf = (config: object) =>
  folderWith({ 'a.json': JSON.stringify(config) }).run('request a.json --format markdown').stdout;

test('a preview hides a key in any shape, and changes no other value', () => {
  const harmless = {
    user: 'key-account-team',
    eos_token: '</s>',
    stop_tokens: ['END'],
    trace_id: '5f4dcc3b5aa765d61d8327deb882cf99',
    docs: 'https://example.com/a?page=2',
    hotkey: 'ctrl',
    tool_call_token: '<tool_call>',
    guided_regex: 'key=(a|b)',
    guided_json: { properties: { password: { description: 'The new one' }, token: { enum: ['a', 'b'] } } },
    hint: 'The key: be brief.',
    tags: [{ key: 'team', value: 'tides' }],
  };
  const secrets = {
    api_keys: [`${UUID}1`, 'hunter1'],
    headers: [`X-Api-Key: ${UUID}`, ['Authorization', 'hunter2'], { name: 'api-key', value: 'hunter3' }],
    auth: { type: 'oauth', id: 'hunter4' },
    hook: 'https://example.com/a?token=hunter5',
    other: 'sk-hunter6hunter6',
    pem: '-----BEGIN PRIVATE KEY-----\nhunter',
    json: '{"api_key": "hunter"}',
    command: 'run --api-key hunter',
    api_key_value: 'hunter7',
    password: 90210773,
    teams: { 'sk-hunter8hunter8': 'tides' },
  };
  const base_url = `https://gw.example.com/${UUID}/v1`;
  const page = previewOf({ dialect: 'vllm', model: 'm', base_url, extra_fields: { ...harmless, ...secrets } });
  expect(page).not.toMatch(/hunter|3b9d7c1e|90210773/);
  expect(JSON.parse(blockOf(page, 'json'))).toMatchObject({
    ...harmless,
    auth: { type: 'oauth' },
    api_keys: ['${API_KEYS}', '${API_KEYS_2}'],
  });
});

test('a preview passes what the SDK has no argument for in a way that it accepts', () => {
  const claude = previewOf({ dialect: 'anthropic', model: 'claude-haiku-4-5', temperature: 0.2, max_tokens: 30_000 });
  expect(blockOf(claude, 'python')).toMatch(/timeout=3600[\s\S]*extra_body=\{"temperature": 0.2\}/);
  expect(blockOf(claude, 'typescript')).toContain('...({ temperature: 0.2 } as object)');
  const gemini = previewOf({
    dialect: 'google',
    model: 'gemini-3.8-flash',
    thinking: { effort: 'low' },
    extra_fields: { a: 1 },
  });
  expect(blockOf(gemini, 'typescript')).toMatch(/'LOW' as ThinkingLevel[\s\S]*extraBody: \{ a: 1 \}/);
  expect(previewOf({ adapter: 'bedrock-converse', model: 'm', extra_fields: { a: 1 } })).toContain(
    'This SDK cannot send `a`.',
  );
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

test("a DashScope preview has the model's path and SDK class, and asks for a stream in a header", () => {
  const preview = previewOf({ adapter: 'dashscope', dialect: 'qwen', model: 'qwen3.8-max', stream: true });
  expect(preview).toContain('/api/v1/services/aigc/multimodal-generation/generation');
  expect(preview).toContain('-H "X-DashScope-SSE: enable"');
  expect(preview).toMatch(/MultiModalConversation\.call\(.*incremental_output=True,.*stream=True,/s);
});
