import { ChatAnthropic } from '@langchain/anthropic';
import { ChatDeepSeek } from '@langchain/deepseek';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { AzureChatOpenAI, ChatOpenAI } from '@langchain/openai';
import { initChatModel } from 'langchain';
import { send } from './sending.mjs';

const sampling = { temperature: 0.2, topP: 0.5, presencePenalty: 0.1, frequencyPenalty: 0.3, maxTokens: 5000 };

await send(() => new ChatOpenAI({ model: 'gpt-5.5', ...sampling, reasoning: { effort: 'low' } }).invoke('Hi'));
await send(() =>
  new ChatOpenAI({ model: 'gpt-5.5', ...sampling, reasoning: { effort: 'low', summary: 'auto' } }).invoke('Hi'),
);
await send(() =>
  new ChatOpenAI({ model: 'gpt-5.5', ...sampling, useResponsesApi: true, modelKwargs: { store: false } }).invoke('Hi'),
);
await send(() =>
  new ChatOpenAI({
    model: 'kimi-k3',
    ...sampling,
    reasoning: { effort: 'low' },
    modelKwargs: { top_p: 0.9, enable_thinking: false },
    configuration: { baseURL: 'http://mock.invalid/kimi/v1' },
  }).invoke('Hi'),
);
await send(() =>
  new AzureChatOpenAI({
    model: 'gpt-5.5',
    ...sampling,
    azureOpenAIEndpoint: 'http://mock.invalid/azure',
    azureOpenAIApiDeploymentName: 'gpt-5.5',
    azureOpenAIApiVersion: '2025-04-01-preview',
  }).invoke('Hi'),
);
await send(() =>
  new ChatDeepSeek({
    model: 'deepseek-v4-pro',
    ...sampling,
    modelKwargs: { thinking: { type: 'disabled' } },
    configuration: { baseURL: 'http://mock.invalid/deepseek' },
  }).invoke('Hi'),
);
await send(() =>
  new ChatAnthropic({ model: 'claude-sonnet-4-6', ...sampling, topK: 3, outputConfig: { effort: 'low' } }).invoke('Hi'),
);
await send(() =>
  new ChatAnthropic({
    model: 'claude-haiku-4-5',
    thinking: { type: 'enabled', budget_tokens: 2000 },
    invocationKwargs: { service_tier: 'auto' },
  }).invoke('Hi'),
);
await send(() =>
  new ChatGoogleGenerativeAI({
    model: 'gemini-3.8-flash',
    baseUrl: 'http://mock.invalid/google',
    ...sampling,
    maxOutputTokens: 900,
    thinkingConfig: { thinkingBudget: 0 },
  }).invoke('Hi'),
);
await send(() =>
  initChatModel('anthropic:claude-sonnet-4-6', { temperature: 0.2 }).then((model) => model.invoke('Hi')),
);
