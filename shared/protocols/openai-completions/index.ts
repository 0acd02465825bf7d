import type { ProtocolDefinition } from '../definition';
import { stainless } from '../sdk-sample';
import { request } from './request';
import { response } from './response';

export const openaiCompletions: ProtocolDefinition = {
  name: 'Chat Completions',
  request,
  get response() {
    return response;
  },
  otherUrls: /\/completions\b/,
  promptKey: 'prompt',
  baseUrlVariables: [
    { name: 'OPENAI_BASE_URL', version: '/v1' },
    { name: 'OPENAI_API_BASE', version: '/v1' },
  ],
  sdk: stainless('openai', 'openai', 'OpenAI', 'chat.completions.create'),
};
