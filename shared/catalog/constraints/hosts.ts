// The hosts that serve another vendor's protocol, and differ from it.

import { GROQ } from './groq';
import { developerRole, forModels, jsonSchema, onChat, textOnly } from './host-common';
import { MISTRAL } from './mistral';
import { repeatedRole } from './open-models';
import { formatMembers, streamOptions, toolName, wordJson } from './openai-common';
import { validSchema } from './openai-schemas';
import { type Constraint, type ConstraintLayer, doubtful, github, RECORDED, RESPONSES } from './types';

const emptyTools: Constraint = {
  id: 'empty-tools',
  fault: 'emptyTools',
  at: 'tools[:list][!*]',
  outcome: 'possibly-refused',
  wording: /\[\] is too short - 'tools'|`tools` must not be an empty array/,
  source: github('earendil-works/pi/issues/3649'),
};

const deepseek = [
  onChat(
    'deepseek',
    ...validSchema,
    {
      id: 'tool-root',
      fault: 'rootNotObject',
      at: '$toolSchema[!type=object]',
      use: { type: 'object' },
      outcome: 'possibly-refused',
      wording: /function.{0,80}must be a JSON Schema of 'type: "object"'/,
      source: github('end-4/dots-hyprland/pull/3640'),
    },
    { ...doubtful(toolName, github('nikkigallery/Whimbox/issues/61')), except: /^[\w-]+$/ },
  ),
  onChat('deepseek', developerRole, doubtful(wordJson), doubtful(streamOptions), {
    id: 'media',
    fault: 'textOnly',
    at: '$audio|$video',
    outcome: 'possibly-refused',
    wording: textOnly.wording,
    source: RECORDED.rig,
  }),
  forModels('deepseek', /^deepseek-v4-pro$/, jsonSchema, { ...textOnly, source: github('Mangi-11/Eta/issues/62') }),
  // These ids now lead to a model that takes `json_schema`, and may take images.
  forModels('deepseek', /^deepseek-(?:v4-flash|chat|reasoner)$/, doubtful(textOnly), doubtful(jsonSchema)),
];

const MOONSHOT = /not a valid moonshot flavored json schema/;

const kimi = onChat(
  'kimi',
  {
    id: 'tool-root',
    fault: 'rootNotObject',
    at: '$toolSchema[:filled][!type=object]',
    use: { type: 'object' },
    wording: /parameters\.type is required and must be/,
    source: github('14790897/MiqroForge-Desktop/issues/1165'),
  },
  {
    id: 'type-beside-union',
    fault: 'typeBesideUnion',
    at: '$toolSchema.**[anyOf].type',
    outcome: 'possibly-refused',
    wording: MOONSHOT,
    source: github('vercel/ai/pull/18921'),
  },
  {
    id: 'tuple-items',
    fault: 'tupleItems',
    at: '$toolSchema.**.items[:list]',
    outcome: 'possibly-refused',
    wording: MOONSHOT,
    source: github('MoonshotAI/kimi-code/issues/1610'),
  },
  {
    id: 'undeclared',
    fault: 'undeclaredProperty',
    at: '$toolSchema.**.required.*[:undeclared]',
    outcome: 'possibly-refused',
    wording: MOONSHOT,
    source: github('MoonshotAI/kimi-code/issues/1610'),
  },
  {
    id: 'ref-sibling',
    fault: 'refSibling',
    at: '$toolSchema.**[$ref].description',
    outcome: 'possibly-refused',
    wording: MOONSHOT,
    source: github('MoonshotAI/kimi-cli/issues/2061'),
  },
  {
    id: 'tool-name',
    fault: 'toolNameStart',
    at: '$function.name',
    matching: /^\d/,
    use: 64,
    wording: /function name is invalid/,
    source: github('MoonshotAI/kimi-cli/issues/2531'),
  },
  {
    id: 'empty-reply',
    fault: 'emptyMessage',
    at: '$turn[role=assistant][!:last][!content:filled][!tool_calls.*][!reasoning_content:filled]',
    wording: /with role 'assistant' must not be empty/,
    source: github('anomalyco/opencode/issues/37887'),
  },
);

export const HOSTS: ConstraintLayer[] = [
  ...deepseek,
  kimi,
  ...MISTRAL,
  ...GROQ,
  onChat('qwen', wordJson, emptyTools, {
    ...doubtful(developerRole, github('proma-ai/Proma/issues/1496')),
    wording: /developer is not one of/,
  }),
  forModels('perplexity', /^sonar/, { ...repeatedRole, source: github('perplexityai/api-discussion/issues/265') }),
  onChat('xai', {
    id: 'choice-without-tools',
    fault: 'needsField',
    at: 'tool_choice',
    unless: 'tools.*',
    use: 'tools',
    outcome: 'possibly-refused',
    wording: /tool_choice was set on the request but no tools/,
    source: github('livekit/agents/issues/3114'),
  }),
  onChat(
    'vllm',
    { ...streamOptions, source: github('digitalocean/langchain-gradient/pull/29') },
    doubtful(emptyTools, github('vllm-project/vllm/pull/39780')),
  ),
  onChat('minimax', {
    id: 'parameters',
    fault: 'missingParameters',
    at: '$function[!parameters]',
    wording: /function parameters is empty/,
    source: github('QwenLM/qwen-code/issues/11834'),
  }),
  forModels('minimax', /^minimax-m(?:3-1|4)/, {
    id: 'service-tier',
    fault: 'unsupportedField',
    at: 'service_tier',
    source: 'https://platform.minimax.io/docs/api-reference/text-anthropic-api',
  }),
  onChat('cerebras', {
    id: 'replayed-reasoning',
    fault: 'replayedReasoning',
    at: '$turn.reasoning_content',
    wording: /reasoning_content'? is unsupported/,
    source: github('egoist/chatwise-releases/issues/1442'),
  }),
  onChat(
    'baseten',
    ...formatMembers.filter(({ id }) => id === 'format-name').map((each) => ({ ...each, source: RECORDED.genai })),
  ),
  forModels('baseten', /^glm-5-2$/, {
    id: 'top-logprobs',
    fault: 'unsupportedField',
    at: 'top_logprobs[:filled]',
    outcome: 'possibly-refused',
    wording: /does not support logprobs > \d/,
    source: RECORDED.genai,
  }),
  onChat('ollama', {
    id: 'context-size',
    fault: 'contextSize',
    at: ['num_ctx', 'options.num_ctx'],
    outcome: 'ignored',
    source: github('ollama/ollama/issues/16814'),
  }),
  forModels('glm', /^glm-(?:4-[67]|5|5-1|5-turbo)$/, {
    ...textOnly,
    source: github('BigPizzaV3/CodexPlusPlus/issues/839'),
  }),
  forModels('xai', /^grok-(?:4|3-mini|code)/, {
    id: 'sampling',
    fault: 'unsupportedField',
    at: 'presence_penalty|frequency_penalty|stop[:filled]',
    outcome: 'possibly-refused',
    wording: /does not support parameter|Argument not supported on this model/,
    source: github('miaoxworld/NativeTavern/issues/83'),
  }),
  {
    hosts: ['doubao'],
    adapters: RESPONSES,
    constraints: [
      {
        id: 'summary',
        fault: 'unsupportedField',
        at: 'reasoning.summary',
        outcome: 'possibly-refused',
        wording: /unknown field .{1,2}summary/,
        source: github('rikkahub/rikkahub/issues/713'),
      },
      {
        id: 'cache-key',
        fault: 'unsupportedField',
        at: 'prompt_cache_key',
        outcome: 'possibly-refused',
        wording: /unknown field .{1,2}prompt_cache_key/,
        source: github('ding113/claude-code-hub/issues/1023'),
      },
    ],
  },
  forModels('siliconflow', /-instruct(?:-\d{4})?$/, {
    id: 'thinking-switch',
    fault: 'unsupportedField',
    at: 'enable_thinking',
    outcome: 'possibly-refused',
    wording: /does not support parameter `?enable_thinking/,
    source: github('JohnnyZ93/oai-compatible-copilot/issues/12'),
  }),
];
