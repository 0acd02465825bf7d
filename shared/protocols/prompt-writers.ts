// How each protocol writes a question, a tool, its result and a schema. Only a probe, which sends requests, needs this.
import type { JsonValue } from '../syntax/tree';
import type { ToolCall } from './normalized-response';
import type { AdapterId } from './registry';

type JsonObject = Record<string, JsonValue>;

/** A type and not an interface, so that it counts as JSON. */
export type ToolDeclaration = { name: string; description: string; parameters: JsonObject };

/** `tool` and `schema` give fields of the body, each under its path with dots. */
export interface PromptWriter {
  question(text: string): JsonValue;
  tool(tool: ToolDeclaration): JsonObject;
  /** The turns that give each of the calls this result. */
  results(calls: readonly ToolCall[], text: string): JsonValue[];
  schema(schema: JsonObject): JsonObject;
}

const SCHEMA_NAME = 'answer';

const CHAT: PromptWriter = {
  question: (content) => ({ role: 'user', content }),
  tool: (tool) => ({ tools: [{ type: 'function', function: tool }] }),
  results: (calls, content) => calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content })),
  schema: (schema) => ({
    response_format: { type: 'json_schema', json_schema: { name: SCHEMA_NAME, strict: true, schema } },
  }),
};

const inParameters = (fields: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [`parameters.${key}`, value]));

export const PROMPT_WRITERS: Record<AdapterId, PromptWriter> = {
  'openai-completions': CHAT,
  'openai-responses': {
    question: CHAT.question,
    tool: (tool) => ({ tools: [{ type: 'function', ...tool }] }),
    results: (calls, output) => calls.map(({ id }) => ({ type: 'function_call_output', call_id: id, output })),
    schema: (schema) => ({ 'text.format': { type: 'json_schema', name: SCHEMA_NAME, strict: true, schema } }),
  },
  'anthropic-messages': {
    question: CHAT.question,
    tool: ({ parameters, ...tool }) => ({ tools: [{ ...tool, input_schema: parameters }] }),
    results: (calls, content) => [
      { role: 'user', content: calls.map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content })) },
    ],
    schema: (schema) => ({ 'output_config.format': { type: 'json_schema', schema } }),
  },
  gemini: {
    question: (text) => ({ role: 'user', parts: [{ text }] }),
    tool: ({ parameters, ...tool }) => ({
      tools: [{ functionDeclarations: [{ ...tool, parametersJsonSchema: parameters }] }],
    }),
    results: (calls, output) => [
      {
        role: 'user',
        parts: calls.map(({ id, function: { name } }) => ({
          functionResponse: { ...(id && { id }), name, response: { output } },
        })),
      },
    ],
    schema: (schema) => ({
      'generationConfig.responseMimeType': 'application/json',
      'generationConfig.responseJsonSchema': schema,
    }),
  },
  'gemini-interactions': {
    question: (text) => ({ type: 'user_input', content: [{ type: 'text', text }] }),
    tool: (tool) => ({ tools: [{ type: 'function', ...tool }] }),
    results: (calls, result) =>
      calls.map(({ id, function: { name } }) => ({ type: 'function_result', call_id: id, name, result })),
    schema: (schema) => ({ response_format: { type: 'text', mime_type: 'application/json', schema } }),
  },
  'bedrock-converse': {
    question: (text) => ({ role: 'user', content: [{ text }] }),
    tool: ({ parameters, ...tool }) => ({
      'toolConfig.tools': [{ toolSpec: { ...tool, inputSchema: { json: parameters } } }],
    }),
    results: (calls, text) => [
      { role: 'user', content: calls.map(({ id }) => ({ toolResult: { toolUseId: id, content: [{ text }] } })) },
    ],
    schema: (schema) => ({
      'outputConfig.textFormat': {
        type: 'json_schema',
        structure: { jsonSchema: { name: SCHEMA_NAME, schema: JSON.stringify(schema) } },
      },
    }),
  },
  'cohere-chat': { ...CHAT, schema: (schema) => ({ response_format: { type: 'json_object', json_schema: schema } }) },
  'ollama-chat': {
    ...CHAT,
    results: (calls, content) => calls.map((call) => ({ role: 'tool', tool_name: call.function.name, content })),
    schema: (format) => ({ format }),
  },
  dashscope: {
    ...CHAT,
    tool: (tool) => inParameters(CHAT.tool(tool)),
    schema: (schema) => inParameters(CHAT.schema(schema)),
  },
};
