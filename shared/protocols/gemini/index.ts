import { isRecord } from '../../syntax/tree';
import type { ProtocolDefinition } from '../definition';
import { request } from './request';
import { response } from './response';

export const gemini: ProtocolDefinition = {
  name: 'Gemini',
  request,
  get response() {
    return response;
  },
  otherUrls: /[gG]enerateContent/,
  sdk: {
    argumentsOf: ({ contents = [], generationConfig, ...rest }, model) => ({
      model,
      contents,
      config: { ...(isRecord(generationConfig) && generationConfig), ...rest },
    }),
    python: ({ url, key, args, isStream }) =>
      `from google import genai\n\nclient = genai.Client(api_key=${key}, http_options={"base_url": ${url}, "api_version": ""})\nresponse = client.models.generate_content${isStream ? '_stream' : ''}${args}`,
    typescript: ({ url, key, args, isStream }) =>
      `import { GoogleGenAI } from '@google/genai';\n\nconst client = new GoogleGenAI({ apiKey: ${key}, httpOptions: { baseUrl: ${url}, apiVersion: '' } });\nconst response = await client.models.generateContent${isStream ? 'Stream' : ''}(${args});`,
  },
};
