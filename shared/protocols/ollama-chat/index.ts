import type { ProtocolDefinition } from '../definition';
import { SPREAD } from '../sdk-sample';
import { request } from './request';
import { response } from './response';

export const ollamaChat: ProtocolDefinition = {
  name: 'Ollama Chat',
  request,
  get response() {
    return response;
  },
  otherUrls: /\/api\/generate\b/,
  promptKey: 'prompt',
  framing: 'json-lines',
  baseUrlVariables: [{ name: 'OLLAMA_HOST' }],
  sdk: {
    extraBody: { typescript: [SPREAD] },
    isUntyped: (key, value) =>
      key === 'think' && typeof value === 'string' && !['low', 'medium', 'high'].includes(value),
    python: ({ url, args }) =>
      `from ollama import Client\n\nclient = Client(host=${url})\nresponse = client.chat${args}`,
    typescript: ({ url, args }) =>
      `import { Ollama } from 'ollama';\n\nconst client = new Ollama({ host: ${url} });\nconst response = await client.chat(${args});`,
  },
};
