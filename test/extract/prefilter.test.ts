import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { lint } from '../../shared';
import { seeded } from '../seeded';

const codesOf = (filename, text) => lint(text, { filename }).map(({ severity, code }) => `${severity} ${code}`);

const KIMI = "'https://api.moonshot.ai/v1'";
const HEADER = '# A long licence.\n'.repeat(400);

test.each([
  ['a.py', `c = OpenAI(base_url=${KIMI})\nc.chat.completions \\\n  .create(model='kimi-k3', n=2)`],
  ['a.py', `c = OpenAI(base_url=${KIMI})\n(c.chat.completions  # why\n  .create(model='kimi-k3', n=2))`],
  [
    'a.py',
    `${HEADER}from openai import (AzureOpenAI, OpenAI as Client,)\nClient(base_url=${KIMI}).chat.completions.create(model='kimi-k3', n=2)`,
  ],
  [
    'a.py',
    `import openai as ai\nai.AsyncOpenAI(base_url=${KIMI}).chat.completions.with_raw_response.create(model='kimi-k3', n=2)`,
  ],
  ['a.ts', `const c = new OpenAI({ baseURL: ${KIMI} });\nc.chat.completions!.create({ model: 'kimi-k3', n: 2 });`],
  [
    'a.ts',
    `const c = new OpenAI({ baseURL: ${KIMI} });\n(c!.chat.completions as any).create?.({ model: 'kimi-k3', n: 2 });`,
  ],
  ...[
    "import Client from 'openai'",
    "import { OpenAI as Client } from 'openai'",
    "import { type Chat, default as Client } from 'openai'",
    "const Client = require('openai')",
    "const Client = require('openai').default",
    "const { OpenAI: Client } = await import('openai')",
  ].map((line) => [
    'a.ts',
    `${'// A long licence.\n'.repeat(400)}${line};\nnew Client({ baseURL: ${KIMI} }).chat.completions.create({ model: 'kimi-k3', n: 2 });`,
  ]),
  ['a.yaml', 'dialect: # host\n  kimi\nmodel: kimi-k3\ntop_p: 0.1'],
  ['a.yaml', '? dialect\n: kimi\nmodel: kimi-k3\ntop_p: 0.1'],
  ['a.json', '{ "di\\u0061lect" /* host */ : "kimi", "model": "kimi-k3", "top_p": 0.1 }'],
  ['selection', `c = OpenAI(base_url=${KIMI})\nc.chat.completions \\\n  .create(model='kimi-k3', n=2)`],
])('%s is read however its call is written: %#', (filename, text) => {
  expect(codesOf(filename, text)).toEqual(['error refused-sampling']);
});

test('an opencode config is known by a local schema', () => {
  const text = '{ "$schema": "./opencode.schema.json", "model": "deepseek/deepseek-chat" }';
  expect(codesOf('cfg.json', text)).toEqual(['warning retired-model']);
});

test('a class that is only imported under the name of a client is another client', () => {
  const text = "from zhipuai import ZhipuAI as OpenAI\nOpenAI().chat.completions.create(model='kimi-k3', top_p=0.1)";
  expect(codesOf('a.py', text)).toEqual([]);
});

// A comment with the keywords of every extractor makes the prefilter pass the file to all of them.
const EVERY_KEYWORD =
  'litellm_params: models: provider: schema: opencode openai: type: model: messages: dialect: kimi curl messages.create( ' +
  'langchain ChatOpenAI pydantic_ai agents Agent settings= litellm completion /responses post( spring chat temperature: url: env: MAX_THINKING_TOKENS:';
const GAPS = {
  json: [' ', '\n', ' /* a */ ', ' // a\n'],
  jsonc: [' ', '\n', ' /* a */ ', ' // a\n'],
  yaml: [' ', ' # a\n          '],
  py: [' ', ' \\\n', ' # a\n'],
  ts: [' ', '\n', '!', '?', ' /* a */ ', ' // a\n'],
  http: [' ', '\n'],
  md: [' '],
};
const SAMPLES = ['configs', 'requests', 'sources'].flatMap((folder) =>
  readdirSync(`examples/${folder}`).map((name) => [
    name.replace(/\.llm|^opencode/, 'a'),
    readFileSync(`examples/${folder}/${name}`, 'utf8'),
  ]),
);

test('the prefilter never changes a result', async () => {
  let withFindings = 0;
  const edits = fc.array(fc.record({ at: fc.nat(), gap: fc.nat(), removesLine: fc.boolean() }), { maxLength: 12 });
  const property = fc.property(fc.constantFrom(...SAMPLES), edits, ([filename, sample], changes) => {
    const extension = filename.split('.').at(-1);
    let text = sample;
    for (const [index, { at, gap, removesLine }] of changes.entries()) {
      const marks = [...text.matchAll(/(?=[:.(])|(?<=[:.])/g)];
      const offset = marks[at % marks.length]?.index ?? 0;
      text =
        removesLine && index < 2
          ? text.slice(0, text.lastIndexOf('\n', offset) + 1) + text.slice(text.indexOf('\n', offset) + 1)
          : text.slice(0, offset) + GAPS[extension][gap % GAPS[extension].length] + text.slice(offset);
    }
    const comment = /json|ts/.test(extension) ? '//' : '###';
    const withComment = (words) => lint(`${text}\n${comment} ${words}\n`, { filename });
    const findings = withComment(EVERY_KEYWORD.replace(/\w/g, 'x'));
    expect(withComment(EVERY_KEYWORD)).toEqual(findings);
    if (findings.length > 0) withFindings++;
  });
  await fc.assert(property, seeded(600));
  expect(withFindings).toBeGreaterThan(100);
});
