import { AzureOpenAI } from 'openai';
import { send } from './sending.mjs';

const messages = [{ role: 'user', content: 'Hi' }];
const azure = new AzureOpenAI({ endpoint: 'http://mock.invalid/azure', apiVersion: '2025-04-01-preview', baseURL: '' });

await send(() => azure.chat.completions.create({ model: 'gpt-5.5', messages, top_p: 0.5 }));
await send(() =>
  fetch('http://mock.invalid/kimi/v1/chat/completions', {
    method: 'POST',
    body: JSON.stringify({ model: 'kimi-k3', messages, top_p: 0.5 }),
  }),
);
