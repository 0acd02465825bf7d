import { expect, test } from 'vitest';
import { complete, models } from '../../shared';
import { applyEdits, withCursor } from '../lint/checks';

const NEWEST_GROK = models().find(({ dialect }) => dialect === 'xai').model;

const labelsAt = (filename: string, marked: string) =>
  complete(...withCursor(marked), { filename }).map(({ label, detail }) =>
    detail === 'default' ? `${label}*` : label,
  );

function accept(filename: string, marked: string, label: string) {
  const [text, position] = withCursor(marked);
  return applyEdits(text, [complete(text, position, { filename }).find((each) => each.label === label).edit]);
}

const K3 = '"dialect": "kimi", "model": "kimi-k3"';

test.each([
  ['a.json', `{ ${K3}, "thinking": { "effort": "|" } }`, ['max*', 'low', 'high']],
  ['a.json', `{ ${K3}, "thinking": { "effort": "h|`, ['max*', 'low', 'high']],
  ['a.json', `{ ${K3}, "thinking": { "mode": "enabled", | } }`, ['effort', 'preserve_history']],
  ['a.yaml', 'dialect: minimax\nmodel: MiniMax-M2\nthinking:\n  mode: |\n', ['enabled*']],
  ['a.yaml', 'dialect: minimax\nmodel: MiniMax-M3\ndialect_options:\n  rea|\n', ['reasoning_split']],
  ['a.yaml', 'adapter: gemini\ndialect: |', ['google', 'vertex', 'opencode', 'generic']],
  ['a.yaml', 'dialect: minimax\nadapter: |', ['openai-completions*', 'openai-responses', 'anthropic-messages']],
  [
    'a.yaml',
    'dialect: groq\nthinking: { mode: disabled }\nmodel: |',
    ['openai/gpt-oss-120b', 'openai/gpt-oss-20b', 'qwen/qwen3.8-27b', 'openai/gpt-oss-safeguard-20b'],
  ],
  ['a.yaml', 'dialect: kimi\nmodel: kimi-k3\nname: |', []],
  ['package.json', '{ "|" }', []],
  ['a.json', '{ "model": "kimi-k3", "messages": [], "reasoning_effort": | }', ['max*', 'low', 'high']],
  ['a.py', 'c.chat.completions.create(model="qwen-plus", extra_body={"enable_thinking": |})', ['false*', 'true']],
  [
    'config.yaml',
    'model_list:\n- litellm_params:\n    model: groq/|',
    [
      'groq/openai/gpt-oss-120b',
      'groq/openai/gpt-oss-20b',
      'groq/qwen/qwen3.8-27b',
      'groq/openai/gpt-oss-safeguard-20b',
    ],
  ],
])('%s %j', (filename, marked, labels) => expect(labelsAt(filename, marked)).toEqual(labels));

test('sampling is offered only where it works', () => {
  expect(labelsAt('a.yaml', 'dialect: deepseek\nmodel: deepseek-v4-pro\n|')).not.toContain('temperature');
  expect(labelsAt('a.yaml', 'dialect: deepseek\nmodel: deepseek-v4-pro\nthinking: { mode: disabled }\n|')).toContain(
    'temperature',
  );
});

test.each([
  [
    'a.json',
    '{\n  "dialect": "kimi",\n  "mo|\n  "stream": true\n}',
    'model',
    '{\n  "dialect": "kimi",\n  "model": "kimi-k3",\n  "stream": true\n}',
  ],
  ['a.json', `{ ${K3}, "thinking": { "ef|fo": "low" } }`, 'effort', `{ ${K3}, "thinking": { "effort": "low" } }`],
  [
    'a.yaml',
    'dialect: openai\nmodel: gpt-5.1\nthinking:\n  mode:|',
    'enabled',
    'dialect: openai\nmodel: gpt-5.1\nthinking:\n  mode: enabled\n  effort: medium',
  ],
  [
    'a.llm.json',
    '|',
    'xai config',
    `{\n  "adapter": "openai-completions",\n  "dialect": "xai",\n  "model": "${NEWEST_GROK}"\n}`,
  ],
  [
    'a.llm.yaml',
    'chat:\n  |',
    'xai config',
    `chat:\n  adapter: openai-completions\n  dialect: xai\n  model: ${NEWEST_GROK}`,
  ],
  [
    'a.py',
    "c.chat.completions.create(model='qwen-plus', extra_body={'en|'})",
    'enable_thinking',
    "c.chat.completions.create(model='qwen-plus', extra_body={'enable_thinking': False})",
  ],
  [
    'a.py',
    "c.chat.completions.create(model='kimi-k3', rea|)",
    'reasoning_effort',
    "c.chat.completions.create(model='kimi-k3', reasoning_effort='max')",
  ],
  [
    'a.ts',
    "c.chat.completions.create({ model: 'kimi-k3', rea| })",
    'reasoning_effort',
    "c.chat.completions.create({ model: 'kimi-k3', reasoning_effort: 'max' })",
  ],
])('accepting in %s %j', (filename, marked, label, after) => expect(accept(filename, marked, label)).toBe(after));

test.each([
  [`{ ${K3}\n  | }`, `{ ${K3},\n  "stream": true }`],
  [`{ ${K3} // see https://a.example\n  "str|" }`, `{ ${K3}, // see https://a.example\n  "stream": true }`],
  [`{ | // first\n ${K3} }`, `{ "stream": true, // first\n ${K3} }`],
  [`{ "x": {}\n  |\n  /* a */ ${K3} }`, `{ "x": {},\n  "stream": true,\n  /* a */ ${K3} }`],
  [`{ ${K3}, | }`, `{ ${K3}, "stream": true }`],
])('a key brings the commas that JSON needs: %j', (marked, after) =>
  expect(accept('a.jsonc', marked, 'stream')).toBe(after),
);

test.each([
  [
    'a.http',
    'POST https://api.deepseek.com/chat/completions\n\n{"model": "deepseek-flash", "messages": []§\n |}',
    '"stream": true',
  ],
  ['a.py', 'c.chat.completions.create(\n  model="kimi-k3"§\n  |\n)', 'stream=True'],
  ['a.ts', "c.chat.completions.create({\n  model: 'kimi-k3'§ // a\n  |\n})", 'stream: true'],
])('and so it does in %s', (filename, marked, member) =>
  expect(accept(filename, marked.replace('§', ''), 'stream')).toBe(marked.replace('§', ',').replace('|', member)),
);

test('a model that takes an effort or a budget is not offered the second', () => {
  const thinking = 'dialect: qwen\nmodel: qwen3.8-max\nthinking:\n  ';
  expect(labelsAt('a.yaml', `${thinking}|`)).toEqual(expect.arrayContaining(['effort', 'budget_tokens']));
  expect(labelsAt('a.yaml', `${thinking}effort: low\n  |`)).not.toContain('budget_tokens');
  expect(labelsAt('a.yaml', `${thinking}budget_tokens: 2048\n  |`)).not.toContain('effort');
});

test('a new file is completed after a comment, and from its model', () => {
  for (const head of ['# Chat: the main model\n', '---\n# a\n\n', 'chat: # a\n  # b\n  '])
    expect(labelsAt('a.llm.yaml', `${head}|`)).toContain('kimi config');
  expect(labelsAt('a.llm.yaml', '# a |')).toEqual([]);
  expect(accept('a.llm.yaml', 'model: |', 'kimi-k3')).toBe('model: kimi-k3\ndialect: kimi');
  expect(accept('a.llm.yaml', 'model: kimi-k3\n|', 'dialect')).toBe('model: kimi-k3\ndialect: kimi');
  expect(labelsAt('a.llm.yaml', 'model: kimi-k3\nthinking:\n  effort: |')).toEqual(['max*', 'low', 'high']);
  expect(labelsAt('a.yaml', 'model: |')).toEqual([]);
});
