import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { folderWith } from './folder';

const CHINESE = { LC_ALL: 'zh_CN.UTF-8' };
const CONFIG = { 'a.llm.yaml': 'dialect: kimi\nmodel: kimi-k3\nthinking: { mode: disabled }\n' };
const reply = (model: string) =>
  JSON.stringify({
    id: model,
    object: 'chat.completion',
    model,
    choices: [{ index: 0, message: { role: 'assistant', content: '你好' }, finish_reason: 'stop' }],
    usage: { prompt_tokens: 7, completion_tokens: 2, total_tokens: 9 },
  });
const LOG = { 'a.log': `${reply('deepseek-chat')}\n${reply('内部模型')}\n` };

const columnOf = (line: string, text: string) => stringWidth(line.slice(0, line.indexOf(text)));

test.each([
  [{ LC_ALL: '', LC_MESSAGES: '', LANG: 'zh_CN.UTF-8' }, '不支持关闭思考模式'],
  [{ LC_ALL: '', LC_MESSAGES: 'zh_CN.UTF-8', LANG: 'en_US.UTF-8' }, '不支持关闭思考模式'],
  [{ LC_ALL: 'C', LC_MESSAGES: 'zh_CN.UTF-8', LANG: 'zh_CN.UTF-8' }, 'does not support disabling thinking'],
])('findings follow the locale %o', (env, text) => {
  const { stdout, status } = folderWith(CONFIG).run('lint', '', env);
  expect(stdout).toContain('error cannot-disable-thinking');
  expect(stdout).toContain(text);
  expect(status).toBe(1);
});

test('the help of each command is Chinese', () => {
  const [usage, , ...commands] = folderWith({}).run('--help', '', CHINESE).stdout.trimEnd().split('\n');
  expect(usage).toBe('用法：llm-dialect 命令 [--help]');
  expect(commands.length).toBeGreaterThan(10);
  expect(commands.filter((line) => !line.endsWith('。'))).toEqual([]);
  expect(folderWith({}).run('lint --help', '', CHINESE).stdout).not.toMatch(/\bThe\b/);
});

test('the JSON of the matrix is the same in each locale', () => {
  const { run } = folderWith({});
  const json = run('models kimi-k3 --format json', '', CHINESE).stdout;
  expect(json).toContain('"thinking": "always"');
  expect(json).toBe(run('models kimi-k3 --format json').stdout);
});

test('the matrix is searched for retired models in either language', () => {
  const { run } = folderWith({});
  const { stdout } = run('models groq 已下线', '', CHINESE);
  expect(stdout).toContain('llama3-8b-8192');
  expect(stdout).toBe(run('models groq retired', '', CHINESE).stdout);
});

test('left-aligned columns line up', () => {
  const [head, ...rows] = folderWith(LOG).run('normalize a.log', '', CHINESE).stdout.split('\n');
  expect(rows.slice(0, 2).map((row) => columnOf(row, '你好'))).toEqual(Array(2).fill(columnOf(head, '回复')));
});

test('right-aligned columns line up', () => {
  const [table] = folderWith(LOG).run('usage a.log', '', CHINESE).stdout.split('\n\n');
  const [head, ...rows] = table.split('\n');
  const end = columnOf(head, '输入') + stringWidth('输入');
  expect(rows.slice(0, 2).map((row) => columnOf(row, ' 7 ') + 2)).toEqual([end, end]);
});

test('carets stand under wide characters, and after them', () => {
  const { run } = folderWith({
    'a.llm.yaml': 'dialect: kimi\nmodel: kimi-k3\nthinking: { a: "。。", effort: 最高 }\n',
  });
  const lines = run('lint').stdout.split('\n');
  const index = lines.findLastIndex((line) => line.includes('effort: 最高'));
  expect(lines[index]).toContain('。。');
  expect(lines[index + 1]).toBe(`${'  |'.padEnd(columnOf(lines[index], 'effort'))}${'^'.repeat(12)}`);
});
