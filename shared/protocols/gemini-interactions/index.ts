import type { ProtocolDefinition } from '../definition';
import { SPREAD } from '../sdk-sample';
import { request } from './request';
import { response } from './response';

export const geminiInteractions: ProtocolDefinition = {
  name: 'Gemini Interactions',
  request,
  get response() {
    return response;
  },
  otherUrls: /\/v1\w*\/interactions\//,
  promptKey: 'input',
  sdk: {
    extraBody: { python: ['extra_body'], typescript: [SPREAD] },
    python: ({ url, key, args }) =>
      `from google import genai\n\nclient = genai.Client(api_key=${key}, http_options={"base_url": ${url}, "api_version": ""})\nresponse = client.interactions.create${args}`,
    typescript: ({ url, key, args }) =>
      `import { GoogleGenAI } from '@google/genai';\n\nconst client = new GoogleGenAI({ apiKey: ${key}, httpOptions: { baseUrl: ${url}, apiVersion: '' } });\nconst response = await client.interactions.create(${args});`,
  },
};
