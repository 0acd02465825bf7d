import type { Dialect } from '../types';
import { anthropic } from './anthropic';
import { cerebras } from './cerebras';
import { deepseek } from './deepseek';
import { doubao } from './doubao';
import { generic } from './generic';
import { glm } from './glm';
import { google } from './google';
import { groq } from './groq';
import { kimi } from './kimi';
import { minimax } from './minimax';
import { mistral } from './mistral';
import { ollama } from './ollama';
import { openai } from './openai';
import { openrouter } from './openrouter';
import { qwen } from './qwen';
import { vllm } from './vllm';
import { xai } from './xai';

export const DIALECTS: readonly Dialect[] = [
  deepseek,
  qwen,
  kimi,
  minimax,
  glm,
  openai,
  anthropic,
  google,
  xai,
  openrouter,
  groq,
  mistral,
  cerebras,
  doubao,
  vllm,
  ollama,
  generic,
];
