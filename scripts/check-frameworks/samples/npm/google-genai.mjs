import { GoogleGenAI } from '@google/genai';
import { send } from './sending.mjs';

const ai = new GoogleGenAI({ httpOptions: { baseUrl: 'http://mock.invalid/google' } });
const sampling = { temperature: 0.2, topP: 0.5, presencePenalty: 0.1, frequencyPenalty: 0.3, maxOutputTokens: 5000 };

await send(() =>
  ai.models.generateContent({
    model: 'gemini-3.8-flash',
    contents: 'Hi',
    config: { ...sampling, thinkingConfig: { thinkingBudget: 0 } },
  }),
);
await send(() =>
  ai.chats
    .create({ model: 'models/gemini-3.8-flash', config: { thinkingConfig: { thinkingLevel: 'low' } } })
    .sendMessage({ message: 'Hi' }),
);
