import { isRecord, type JsonValue } from '../../syntax/tree';
import type { ProtocolDefinition } from '../definition';
import { request } from './request';
import { response } from './response';

/** The SDKs take no tool choice without a tool. */
function toolFor(choice: JsonValue | undefined): JsonValue {
  const name = isRecord(choice) && isRecord(choice.tool) ? choice.tool.name : undefined;
  return { toolSpec: { name: name ?? 'your_tool', inputSchema: { json: { type: 'object' } } } };
}

export const bedrockConverse: ProtocolDefinition = {
  name: 'Bedrock Converse',
  request,
  get response() {
    return response;
  },
  otherUrls: /\/(?:converse|invoke)\b/,
  framing: 'aws-event-stream',
  sdk: {
    argumentsOf: ({ toolConfig, ...body }, modelId) => ({
      modelId,
      ...body,
      ...(isRecord(toolConfig) && { toolConfig: { tools: [toolFor(toolConfig.toolChoice)], ...toolConfig } }),
    }),
    python: ({ url, args, isStream }) =>
      `import boto3\n\nclient = boto3.client("bedrock-runtime", endpoint_url=${url})\nresponse = client.converse${isStream ? '_stream' : ''}${args}`,
    typescript: ({ url, args, isStream }) =>
      `import { BedrockRuntime } from '@aws-sdk/client-bedrock-runtime';\n\nconst client = new BedrockRuntime({ endpoint: ${url} });\nconst response = await client.converse${isStream ? 'Stream' : ''}(${args});`,
  },
};
