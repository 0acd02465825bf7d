import { createAnthropic } from '@ai-sdk/anthropic';
import { createAzure } from '@ai-sdk/azure';
import { createDeepSeek } from '@ai-sdk/deepseek';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createGroq } from '@ai-sdk/groq';
import { createMistral } from '@ai-sdk/mistral';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createXai } from '@ai-sdk/xai';
import { generateText } from 'ai';
import { send } from './sending.mjs';

const openai = createOpenAI({ baseURL: 'http://mock.invalid/openai/v1' });
const anthropic = createAnthropic({ baseURL: 'http://mock.invalid/anthropic/v1' });
const google = createGoogleGenerativeAI({ baseURL: 'http://mock.invalid/google/v1beta' });
const deepseek = createDeepSeek({ baseURL: 'http://mock.invalid/deepseek' });
const xai = createXai({ baseURL: 'http://mock.invalid/xai/v1' });
const groq = createGroq({ baseURL: 'http://mock.invalid/groq/v1' });
const mistral = createMistral({ baseURL: 'http://mock.invalid/mistral/v1' });
const azure = createAzure({ baseURL: 'http://mock.invalid/azure/openai' });
const kimi = createOpenAICompatible({ name: 'moon-shot', baseURL: 'http://mock.invalid/kimi/v1' });
const sampling = { temperature: 0.2, topP: 0.5, presencePenalty: 0.1, frequencyPenalty: 0.3, maxOutputTokens: 5000 };

await send(() =>
  generateText({
    model: openai('gpt-5.5'),
    prompt: 'Hi',
    ...sampling,
    providerOptions: { openai: { reasoningEffort: 'high', reasoningSummary: 'auto' } },
  }),
);
await send(() =>
  generateText({
    model: openai('gpt-5.5'),
    prompt: 'Hi',
    ...sampling,
    providerOptions: { openai: { reasoningEffort: 'none' } },
  }),
);
await send(() => generateText({ model: openai.chat('gpt-4.1'), prompt: 'Hi', ...sampling }));
await send(() =>
  generateText({
    model: openai.chat('gpt-5.5'),
    prompt: 'Hi',
    providerOptions: { openai: { reasoningEffort: 'low' } },
  }),
);
await send(() =>
  generateText({ model: azure('gpt-5.5'), prompt: 'Hi', providerOptions: { azure: { reasoningEffort: 'low' } } }),
);
await send(() =>
  generateText({
    model: anthropic('claude-opus-4-8'),
    prompt: 'Hi',
    ...sampling,
    providerOptions: { anthropic: { thinking: { type: 'adaptive' }, effort: 'low' } },
  }),
);
await send(() => generateText({ model: anthropic('claude-sonnet-4-6'), prompt: 'Hi', temperature: 0.2, topK: 3 }));
await send(() =>
  generateText({
    model: anthropic('claude-haiku-4-5'),
    prompt: 'Hi',
    providerOptions: { anthropic: { thinking: { type: 'enabled', budgetTokens: 2000 } } },
  }),
);
await send(() =>
  generateText({
    model: google('gemini-3.8-flash'),
    prompt: 'Hi',
    ...sampling,
    providerOptions: { google: { thinkingConfig: { thinkingLevel: 'low', includeThoughts: true } } },
  }),
);
await send(() =>
  generateText({
    model: deepseek('deepseek-v4-pro'),
    prompt: 'Hi',
    ...sampling,
    providerOptions: { deepseek: { reasoningEffort: 'high' } },
  }),
);
await send(() =>
  generateText({
    model: deepseek('deepseek-v4-pro'),
    prompt: 'Hi',
    ...sampling,
    providerOptions: { deepseek: { thinking: { type: 'disabled' } } },
  }),
);
await send(() =>
  generateText({
    model: xai('grok-4.3'),
    prompt: 'Hi',
    ...sampling,
    providerOptions: { xai: { reasoningEffort: 'high' } },
  }),
);
await send(() =>
  generateText({
    model: groq('openai/gpt-oss-120b'),
    prompt: 'Hi',
    ...sampling,
    providerOptions: { groq: { reasoningEffort: 'high' } },
  }),
);
await send(() => generateText({ model: mistral('mistral-large-latest'), prompt: 'Hi', ...sampling }));
await send(() =>
  generateText({
    model: kimi('kimi-k2.6'),
    prompt: 'Hi',
    ...sampling,
    providerOptions: { moonShot: { thinking: { type: 'disabled' }, enable_thinking: false } },
  }),
);
await send(() =>
  generateText({
    model: kimi.chatModel('kimi-k3'),
    prompt: 'Hi',
    providerOptions: { 'moon-shot': { reasoningEffort: 'high' } },
  }),
);
