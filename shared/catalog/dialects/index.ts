import type { FloorRow } from '../floor';
import { FLOORS } from '../generated/floors';
import type { Dialect } from '../types';
import { anthropic } from './anthropic';
import { cerebras } from './cerebras';
import { azure, bedrock, vertex } from './clouds';
import { COMPATIBLE_HOSTS } from './compatible';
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

const CURATED: readonly Dialect[] = [
  deepseek,
  qwen,
  kimi,
  minimax,
  glm,
  openai,
  anthropic,
  google,
  xai,
  azure,
  vertex,
  bedrock,
  openrouter,
  groq,
  mistral,
  cerebras,
  doubao,
  vllm,
  ollama,
  ...COMPATIBLE_HOSTS,
  generic,
];

function floorOf({ id }: Dialect): Dialect['floor'] {
  const rows = FLOORS[id] as (() => FloorRow[]) | undefined;
  const index = FLOORS.ids as () => Record<string, string>;
  return rows && { rows, ids: () => index()[id]?.split(' ') ?? [] };
}

export const DIALECTS: readonly Dialect[] = CURATED.map((dialect) => ({ ...dialect, floor: floorOf(dialect) }));
