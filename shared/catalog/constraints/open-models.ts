// What holds for a model with open weights, whoever serves it.

import { CHAT, type Constraint, type ConstraintLayer, github, RECORDED } from './types';

const lateSystem: Constraint = {
  id: 'late-system',
  fault: 'lateSystem',
  at: '$turn[role=system][<]',
  wording: /System message must be at the beginning/,
  source: github('vllm-project/vllm/issues/41114'),
};

export const repeatedRole: Constraint = {
  id: 'repeated-role',
  fault: 'repeatedRole',
  at: ['$turn[role=user][<.role=user]', '$turn[role=assistant][<.role=assistant]'],
  outcome: 'possibly-refused',
  wording: /roles (?:must alternate|should be alternating)|should alternate with assistant/,
  source: github('google/adk-python/issues/1373'),
};

/** The open releases have their size in their name, unlike qwen3.6-plus. */
const qwen = (versions: string): RegExp => new RegExp(`^qwen-?3-[${versions}]-\\d+(?:-\\d+)?[bt]`);

export const OPEN_MODELS: ConstraintLayer[] = [
  {
    lacksInput: 'image',
    constraints: [{ id: 'text-only', fault: 'textOnly', at: '$image|$video', source: 'The generated catalogue.' }],
  },
  {
    models: qwen('568'),
    adapters: CHAT,
    reach: 'any-host',
    exceptHosts: ['qwen', 'ollama'],
    constraints: [lateSystem],
  },
  {
    models: qwen('8'),
    hosts: ['ollama'],
    adapters: CHAT,
    constraints: [{ ...lateSystem, outcome: 'possibly-refused' }],
  },
  {
    models: /^gemma-?3/,
    adapters: CHAT,
    reach: 'any-host',
    exceptHosts: ['google', 'ollama'],
    constraints: [repeatedRole],
  },
  {
    models: /^(?:devstral-small-2|ministral-3-|mistral-small-4)/,
    adapters: CHAT,
    reach: 'any-host',
    exceptHosts: ['mistral', 'ollama'],
    constraints: [
      {
        id: 'user-after-result',
        fault: 'userAfterResult',
        at: '$turn[role=user][<.role=tool]',
        wording: /Unexpected role 'user' after role 'tool'/,
        source: github('NousResearch/hermes-agent/issues/20154'),
      },
    ],
  },
  {
    models:
      /^(?:gpt-oss|(?:meta-)?llama-?3-[13]|qwen3-(?:\d+b|coder|next)|qwq|glm-(?:4-[567]|5(?:-[12])?)(?:-air|-turbo|-flash)?$|deepseek-(?:r1|v3|v4-pro)|kimi-k2-(?:instruct|thinking|turbo|\d{4})|minimax-m2|mimo-v2(?:-5)?-(?:pro|flash))/,
    adapters: CHAT,
    reach: 'known-hosts',
    constraints: [
      {
        id: 'text-only',
        fault: 'textOnly',
        at: '$image|$audio|$video',
        outcome: 'possibly-refused',
        wording:
          /is not a multimodal model|does not support multimodal|image_url is not supported|features vision not support|that support image input/,
        source: RECORDED.genai,
      },
    ],
  },
];
