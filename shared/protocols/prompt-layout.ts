// Where each protocol's request keeps the parts of its prompt. Only the analyses of a capture need this.
import type { AdapterId } from './registry';

/** Each entry lists paths from the body, with dots. The first that exists counts. */
export interface PromptLayout {
  tools: readonly string[];
  /** Besides the system messages at the start of the conversation. */
  system?: readonly string[];
  /** The id of the response that this request continues. */
  link?: readonly string[];
  /** Asks for JSON, by one of `JSON_FORMATS` or by being set to a schema. */
  format: readonly string[];
  /** The schema of the answer. */
  schema: readonly string[];
  /** Asks a stream for token counts. */
  includeUsage?: readonly string[];
}

export const JSON_FORMATS: readonly unknown[] = ['json_object', 'json_schema', 'json', 'application/json'];

/** The keys that mark the end of a cached prefix, on a tool, a block or the whole request. */
export const CACHE_MARKS: ReadonlySet<string> = new Set(['cache_control', 'cachePoint', 'prompt_cache_breakpoint']);
/** The top-level keys that show that a request counts on automatic caching. */
export const CACHE_HINTS = ['prompt_cache_key', 'prompt_cache_options', 'prompt_cache_retention'];

const CHAT: PromptLayout = {
  tools: ['tools', 'functions'],
  format: ['response_format.type'],
  schema: ['response_format.json_schema.schema', 'response_format.schema'],
  includeUsage: ['stream_options.include_usage'],
};

const inGenerationConfig = (...keys: string[]): string[] =>
  keys.flatMap((key) => [`generationConfig.${key}`, `generation_config.${key}`]);

export const PROMPT_LAYOUTS: Record<AdapterId, PromptLayout> = {
  'openai-completions': CHAT,
  'openai-responses': {
    tools: ['tools'],
    system: ['instructions'],
    link: ['previous_response_id'],
    format: ['text.format.type'],
    schema: ['text.format.schema'],
  },
  'anthropic-messages': {
    tools: ['tools'],
    system: ['system'],
    format: ['output_config.format.type', 'output_format.type'],
    schema: ['output_config.format.schema', 'output_format.schema'],
  },
  gemini: {
    tools: ['tools'],
    system: ['systemInstruction', 'system_instruction'],
    format: inGenerationConfig('responseMimeType', 'response_mime_type'),
    schema: inGenerationConfig('responseJsonSchema', 'response_json_schema', 'responseSchema', 'response_schema'),
  },
  'gemini-interactions': {
    tools: ['tools'],
    system: ['system_instruction'],
    link: ['previous_interaction_id'],
    format: ['response_format.mime_type', 'response_mime_type'],
    schema: ['response_format.schema'],
  },
  'bedrock-converse': {
    tools: ['toolConfig.tools'],
    system: ['system'],
    format: ['outputConfig.textFormat.type'],
    schema: ['outputConfig.textFormat.structure.jsonSchema.schema'],
  },
  'cohere-chat': { tools: ['tools'], format: ['response_format.type'], schema: ['response_format.json_schema'] },
  'ollama-chat': { tools: ['tools'], format: ['format'], schema: ['format'] },
  dashscope: {
    tools: ['parameters.tools'],
    format: ['parameters.response_format.type'],
    schema: ['parameters.response_format.json_schema.schema'],
  },
};
