import type { AdapterId } from '../../protocols/ids';
import { isRecord, type JsonValue } from '../../syntax/tree';

/** The parts of a call, already written in the SDK's language. */
export interface Call {
  url: string;
  key: string;
  /** The arguments, with their brackets. */
  args: string;
  isStream: boolean;
}

/** How a protocol's official SDKs make a call. */
export interface Sdk {
  python(call: Call): string;
  typescript(call: Call): string;
  /** The call's arguments, where they are not the body itself. */
  argumentsOf?(body: Record<string, JsonValue>, model: string): Record<string, JsonValue>;
  /** Python takes fields that the protocol lacks only in `extra_body`. */
  hasExtraBody?: boolean;
  /** The TypeScript SDK spells the protocol's fields in camel case. */
  isCamelCased?: boolean;
}

const stainless = (python: string, typescript: string, client: string, method: string): Sdk => ({
  hasExtraBody: true,
  python: ({ url, key, args }) =>
    `from ${python} import ${client}\n\nclient = ${client}(base_url=${url}, api_key=${key})\nresponse = client.${method}${args}`,
  typescript: ({ url, key, args }) =>
    `import ${client} from '${typescript}';\n\nconst client = new ${client}({ baseURL: ${url}, apiKey: ${key} });\nconst response = await client.${method}(${args});`,
});

export const SDKS: Record<AdapterId, Sdk> = {
  'openai-completions': stainless('openai', 'openai', 'OpenAI', 'chat.completions.create'),
  'openai-responses': stainless('openai', 'openai', 'OpenAI', 'responses.create'),
  'anthropic-messages': stainless('anthropic', '@anthropic-ai/sdk', 'Anthropic', 'messages.create'),
  gemini: {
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
  'bedrock-converse': {
    argumentsOf: (body, modelId) => ({ modelId, ...body }),
    python: ({ url, args, isStream }) =>
      `import boto3\n\nclient = boto3.client("bedrock-runtime", endpoint_url=${url})\nresponse = client.converse${isStream ? '_stream' : ''}${args}`,
    typescript: ({ url, args, isStream }) =>
      `import { BedrockRuntime } from '@aws-sdk/client-bedrock-runtime';\n\nconst client = new BedrockRuntime({ endpoint: ${url} });\nconst response = await client.converse${isStream ? 'Stream' : ''}(${args});`,
  },
  'cohere-chat': {
    isCamelCased: true,
    argumentsOf: ({ stream, ...body }) => body,
    python: ({ url, key, args, isStream }) =>
      `import cohere\n\nclient = cohere.ClientV2(base_url=${url}, api_key=${key})\nresponse = client.chat${isStream ? '_stream' : ''}${args}`,
    typescript: ({ url, key, args, isStream }) =>
      `import { CohereClientV2 } from 'cohere-ai';\n\nconst client = new CohereClientV2({ environment: ${url}, token: ${key} });\nconst response = await client.chat${isStream ? 'Stream' : ''}(${args});`,
  },
  'ollama-chat': {
    python: ({ url, args }) =>
      `from ollama import Client\n\nclient = Client(host=${url})\nresponse = client.chat${args}`,
    typescript: ({ url, args }) =>
      `import { Ollama } from 'ollama';\n\nconst client = new Ollama({ host: ${url} });\nconst response = await client.chat(${args});`,
  },
};
