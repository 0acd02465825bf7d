import type { ProtocolDefinition } from '../definition';
import { request } from './request';
import { response } from './response';

export const bedrockConverse: ProtocolDefinition = {
  name: 'Bedrock Converse',
  request,
  get response() {
    return response;
  },
  otherUrls: /\/(?:converse|invoke)\b/,
  sdk: {
    argumentsOf: (body, modelId) => ({ modelId, ...body }),
    python: ({ url, args, isStream }) =>
      `import boto3\n\nclient = boto3.client("bedrock-runtime", endpoint_url=${url})\nresponse = client.converse${isStream ? '_stream' : ''}${args}`,
    typescript: ({ url, args, isStream }) =>
      `import { BedrockRuntime } from '@aws-sdk/client-bedrock-runtime';\n\nconst client = new BedrockRuntime({ endpoint: ${url} });\nconst response = await client.converse${isStream ? 'Stream' : ''}(${args});`,
  },
};
