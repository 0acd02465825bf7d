import type { ProtocolDefinition } from '../definition';
import { request } from './request';
import { response } from './response';

export const cohereChat: ProtocolDefinition = {
  name: 'Cohere Chat',
  request,
  get response() {
    return response;
  },
  otherUrls: /\/v1\/chat\b/,
  sdk: {
    isCamelCased: true,
    extraBody: { python: ['request_options', 'additional_body_parameters'] },
    argumentsOf: ({ stream, ...body }) => body,
    python: ({ url, key, args, isStream }) =>
      `import cohere\n\nclient = cohere.ClientV2(base_url=${url}, api_key=${key})\nresponse = client.chat${isStream ? '_stream' : ''}${args}`,
    typescript: ({ url, key, args, isStream }) =>
      `import { CohereClientV2 } from 'cohere-ai';\n\nconst client = new CohereClientV2({ environment: ${url}, token: ${key} });\nconst response = await client.chat${isStream ? 'Stream' : ''}(${args});`,
  },
};
