import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { applyEdits } from '../../lint/checks';
import { codesIn } from '../findings';

const KIMI = "baseURL: 'https://api.moonshot.ai/v1'";
const OPUS = 'claude-opus-4-8';
const cases = (imports, rows) =>
  test.each(rows)('%s', (text, ...codes) => expect(codesIn('a.ts', `${imports}\n${text}`)).toEqual(codes));

describe('the AI SDK', () => {
  const imports = `import { generateText, streamText } from 'ai';
import { anthropic } from '@ai-sdk/anthropic';
import { google } from '@ai-sdk/google';
import { openai, createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
const kimi = createOpenAICompatible({ name: 'moon-shot', ${KIMI} });`;
  const thinking = "{ anthropic: { thinking: { type: 'enabled', budgetTokens: 6000 } } }";
  cases(imports, [
    [`streamText({ model: anthropic('${OPUS}'), temperature: 0.2 })`, 'warning refused-sampling'],
    [`streamText({ model: anthropic('claude-haiku-4-5'), maxOutputTokens: 900, providerOptions: ${thinking} })`],
    ["generateText({ model: openai('gpt-5.5'), topP: 0.2 })", 'warning refused-sampling'],
    ["generateText({ model: openai('gpt-5.5'), topP: 0.2, reasoning: 'none' })"],
    ["generateText({ model: openai('gpt-5.5'), topP: 0.2, providerOptions })"],
    [
      "generateText({ model: openai.chat('gpt-5.5'), topP: 0.2, providerOptions: { openai: { reasoningEffort: 'none' } } })",
    ],
    [`generateText({ model: createOpenAI({ ${KIMI} }).chat('kimi-k3'), topP: 0.5 })`, 'warning refused-sampling'],
    ["const model = kimi('kimi-k3');\ngenerateText({ model, topP: 0.5 })", 'error refused-sampling'],
    [
      "generateText({ model: kimi.chatModel('kimi-k2.6'), providerOptions: { moonShot: { enable_thinking: false } } })",
      'warning foreign-field',
    ],
    [
      "generateText({ model: google('gemini-3.8-flash'), providerOptions: { google: { thinkingConfig: { thinkingBudget: 0 } } } })",
      'warning cannot-disable-thinking',
    ],
    ["generateText({ model: openai('gpt-3.5-turbo'), temperature: 0.2 })", 'warning retired-model'],
    ["generateText({ model: registry.languageModel('kimi-k3'), topP: 0.5 })"],
  ]);

  test('a finding says that the SDK may drop the option, and its fix removes it', () => {
    const text = `${imports}\nstreamText({ model: anthropic('${OPUS}'), temperature: 0.2, prompt });`;
    const [{ message, fixes }] = lint(text, { filename: 'a.ts', today: '2027-01-04' });
    expect(message).toContain('The AI SDK may drop or change the option instead');
    expect(applyEdits(text, fixes[0].edits)).toBe(text.replace('temperature: 0.2, ', ''));
  });
});

describe('LangChain.js', () => {
  cases(
    `import { ChatOpenAI } from '@langchain/openai';
import { ChatAnthropic } from '@langchain/anthropic';
import { initChatModel } from 'langchain';`,
    [
      [`new ChatOpenAI({ model: 'kimi-k3', configuration: { ${KIMI} }, topP: 0.5 })`, 'error refused-sampling'],
      [`new ChatOpenAI({ model: 'kimi-k3', configuration: { ${KIMI} }, topP: 0.5, modelKwargs: { top_p: 0.95 } })`],
      ["new ChatOpenAI({ model: 'kimi-k3', configuration, topP: 0.5 })", 'warning refused-sampling'],
      ["new ChatOpenAI({ model: 'gpt-5.5', maxTokens: 9000, topP: 0.5, reasoning: { effort: 'none' } })"],
      [`new ChatAnthropic({ modelName: '${OPUS}', temperature: 0.2 })`, 'error refused-sampling'],
      [`initChatModel('anthropic:${OPUS}', { temperature: 0.2 })`, 'error refused-sampling'],
    ],
  );
});

describe('@google/genai', () => {
  const call = (config) => `ai.models.generateContent({ model: 'gemini-3.8-flash', contents, config: ${config} })`;
  cases("import { GoogleGenAI } from '@google/genai';\nconst ai = new GoogleGenAI({ apiKey });", [
    [call('{ thinkingConfig: { thinkingBudget: 0 } }'), 'warning cannot-disable-thinking'],
    [call("{ thinkingConfig: { thinkingLevel: 'low' }, systemInstruction }")],
  ]);
});

describe('fetch', () => {
  const body = "{ model: 'kimi-k3', messages, top_p: 0.5 }";
  test('a minified bundle is not parsed', () => {
    const call = `fetch('https://api.moonshot.ai/v1/chat/completions', { body: JSON.stringify(${body}) });`;
    expect(codesIn('a.js', 'a=1;\n'.repeat(15_000) + call)).toEqual(['error refused-sampling']);
    expect(codesIn('a.js', 'a=1;'.repeat(15_000) + call)).toEqual([]);
  });

  const gemini = 'https://generativelanguage.googleapis.com/v1beta/models';
  cases("const BASE = 'https://api.moonshot.ai/v1';", [
    [
      `fetch(\`\${BASE}/chat/completions\`, { method: 'POST', body: JSON.stringify(${body}) })`,
      'error refused-sampling',
    ],
    [`axios.post(BASE + '/chat/completions', ${body})`, 'error refused-sampling'],
    [`fetch('/api/chat', { method: 'POST', body: JSON.stringify(${body}) })`],
    [
      `fetch('${gemini}/gemini-2.0-flash:generateContent', { body: JSON.stringify({ contents }) })`,
      'warning retired-model',
    ],
  ]);
});
