import type { Extractor } from './extractor';
import { AI_SDK } from './frameworks/ai-sdk';
import { extractorFor } from './frameworks/extractor';
import { googleGenai } from './frameworks/google-genai';
import { LANGCHAIN } from './frameworks/langchain';
import { LANGCHAIN_JS } from './frameworks/langchain-js';
import { litellmCall } from './frameworks/litellm';
import { OPENAI_AGENTS } from './frameworks/openai-agents';
import { PYDANTIC_AI } from './frameworks/pydantic-ai';
import { curl } from './http/curl';
import { httpCall } from './http/http-call';
import { httpFile } from './http/http-file';
import { requestBody } from './http/request-body';
import { providerConfig } from './provider-config';
import { bedrockCall } from './sdks/bedrock';
import { sdkCall } from './sdks/sdk-call';
import { claudeCodeSettings } from './tools/claude-code';
import { codex } from './tools/codex';
import { continueConfig } from './tools/continue';
import { litellm } from './tools/litellm';
import { opencode } from './tools/opencode';
import { orion } from './tools/orion';
import { settingsBlock } from './tools/settings-block';
import { springAi } from './tools/spring-ai';

/** The first that recognizes an object or a call reads it. */
export const EXTRACTORS: readonly Extractor[] = [
  litellm,
  continueConfig,
  opencode,
  orion,
  providerConfig,
  requestBody,
  springAi,
  claudeCodeSettings,
  settingsBlock,
  codex,
  httpFile,
  curl,
  sdkCall,
  bedrockCall,
  googleGenai,
  litellmCall,
  ...[LANGCHAIN, LANGCHAIN_JS, AI_SDK, PYDANTIC_AI, OPENAI_AGENTS].map(extractorFor),
  httpCall,
];
