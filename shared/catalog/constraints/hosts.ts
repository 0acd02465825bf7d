// The hosts that serve another vendor's protocol, and differ from it.

import { formatMembers, openObject, optionalProperty, stopCount, streamOptions, toolCount, wordJson } from './openai';
import {
  anyKey,
  CHAT,
  type Constraint,
  type ConstraintLayer,
  doubtful,
  github,
  names,
  RECORDED,
  RESPONSES,
} from './types';

const GROQ_SDK = 'groq-sdk 1.6.0';
const MISTRAL_SDK = '@mistralai/mistralai 2.7.0';
const MEDIA = '$image|$audio|$video|$file';

const onChat = (host: string, ...constraints: Constraint[]): ConstraintLayer => ({
  hosts: [host],
  adapters: CHAT,
  constraints,
});
const forModels = (host: string, models: RegExp, ...constraints: Constraint[]): ConstraintLayer => ({
  ...onChat(host, ...constraints),
  models,
});

const developerRole: Constraint = {
  id: 'role',
  fault: 'role',
  at: '$turn.role[=developer]',
  use: 'system',
  wording: /unknown variant `developer`/,
  source: github('earendil-works/pi/issues/1048'),
};
const jsonSchema: Constraint = {
  id: 'json-schema',
  fault: 'outputFormat',
  at: 'response_format.type',
  except: ['text', 'json_object'],
  wording: /This response_format type is unavailable|does not support response format `json_schema`/,
  source: github('llm-exe/llm-exe/issues/662'),
};
const textOnly: Constraint = {
  id: 'text-only',
  fault: 'textOnly',
  at: MEDIA,
  wording: /unknown variant `\w+`, expected `text`|content\.type 参数非法|content must be a string/,
  source: RECORDED.rig,
};
const unknownField = (own: string, source: string): Constraint => ({
  id: 'unknown-field',
  fault: 'unknownField',
  at: '$unknownField',
  when: '$rawBody',
  of: 'key',
  except: names(own),
  outcome: 'possibly-refused',
  source,
});

const deepseek = [
  onChat('deepseek', developerRole, jsonSchema, doubtful(wordJson), doubtful(streamOptions), {
    id: 'media',
    fault: 'textOnly',
    at: '$audio|$video',
    outcome: 'possibly-refused',
    wording: textOnly.wording,
    source: RECORDED.rig,
  }),
  forModels('deepseek', /^deepseek-v4-pro$/, { ...textOnly, source: github('Mangi-11/Eta/issues/62') }),
  // These ids now lead to a model that may take images.
  forModels('deepseek', /^deepseek-(?:v4-flash|chat|reasoner)$/, doubtful(textOnly)),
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

const mistral = [
  onChat(
    'mistral',
    {
      id: 'chat-field',
      fault: 'unsupportedField',
      at: 'store',
      wording: /extra_forbidden/,
      source: github('Gitlawb/openclaude/issues/739'),
    },
    {
      id: 'other-chat-field',
      fault: 'unsupportedField',
      at: anyKey('user logit_bias verbosity modalities web_search_options safety_identifier prompt_cache_retention'),
      outcome: 'possibly-refused',
      wording: /extra_forbidden/,
      source: MISTRAL_SDK,
    },
    {
      id: 'seed',
      fault: 'otherName',
      at: 'seed',
      use: 'random_seed',
      outcome: 'possibly-refused',
      wording: /extra_forbidden/,
      source: MISTRAL_SDK,
    },
    {
      id: 'output-limit',
      fault: 'otherName',
      at: 'max_completion_tokens',
      use: 'max_tokens',
      wording: /extra_forbidden/,
      source: github('Gitlawb/openclaude/issues/739'),
    },
    unknownField(
      'random_seed prompt_mode guardrails safe_prompt document_image_limit document_page_limit',
      MISTRAL_SDK,
    ),
    {
      id: 'logprobs',
      fault: 'unsupportedField',
      at: 'logprobs[=true]',
      outcome: 'possibly-refused',
      wording: /Logprobs are not enabled for this model/,
      source: RECORDED.rig,
    },
    // The SDK's types list built-in tools here, but recordings show them rejected.
    {
      id: 'tool-type',
      fault: 'toolType',
      at: 'tools.*.type',
      except: ['function'],
      outcome: 'possibly-refused',
      wording: /Input should be 'function'/,
      source: RECORDED.genai,
    },
    doubtful(developerRole, MISTRAL_SDK),
    {
      id: 'prefill',
      fault: 'unmarkedPrefill',
      at: 'messages.-1[role=assistant][!prefix=true][!tool_calls.*]',
      use: { prefix: true },
      outcome: 'possibly-refused',
      wording: /Expected last role User or Tool/,
      source: github('huggingface/smolagents/issues/757'),
    },
    // Many reports, but recordings show both accepted.
    {
      id: 'user-after-result',
      fault: 'userAfterResult',
      at: '$turn[role=user][<.role=tool]',
      outcome: 'harmless',
      wording: /Unexpected role 'user' after role 'tool'/,
      source: github('datapizza-labs/datapizza-ai/issues/98'),
    },
    {
      id: 'call-id',
      fault: 'nineCharacterId',
      at: '$callId',
      except: /^[a-z\d]{9}$/i,
      use: 9,
      outcome: 'harmless',
      wording: /Tool call id was .{0,80}with a length of 9/,
      source: github('nearai/ironclaw/issues/1241'),
    },
  ),
  forModels('mistral', /^(?:mi[nsx]|magi|pix|code|dev|open-mi)/, {
    id: 'audio',
    fault: 'noAudio',
    at: '$audio',
    outcome: 'possibly-refused',
    wording: /Audio input is not enabled/,
    source: RECORDED.genai,
  }),
  forModels('mistral', /^(?:voxtral|codestral|mistral-vibe-cli|open-mistral|mistral-tiny)/, {
    id: 'image',
    fault: 'noImages',
    at: '$image',
    outcome: 'possibly-refused',
    wording: /Image input is not enabled/,
    source: RECORDED.genai,
  }),
];

const groq = [
  onChat(
    'groq',
    toolCount,
    stopCount,
    {
      id: 'tool-type',
      fault: 'toolType',
      at: 'tools.*.type',
      except: names('function mcp browser_search code_interpreter'),
      wording: /tools\[\d+\]\.type must be one of/,
      source: RECORDED.genai,
    },
    {
      id: 'format-schema',
      fault: 'missingMember',
      at: 'response_format.json_schema[!schema]',
      use: 'schema',
      wording: /json schema is required/,
      source: RECORDED.genai,
    },
    {
      id: 'chat-field',
      fault: 'unsupportedField',
      at: 'logprobs|logit_bias[:filled]',
      outcome: 'possibly-refused',
      wording: /`(?:logprobs|logit_bias)` is not supported/,
      source: GROQ_SDK,
    },
    {
      id: 'choices',
      fault: 'unsupportedValue',
      at: 'n',
      except: ['1'],
      wording: /'n' : number must be at most 1/,
      source: GROQ_SDK,
    },
    { id: 'media', fault: 'textOnly', at: '$audio|$video|$file', outcome: 'possibly-refused', source: GROQ_SDK },
    unknownField(
      'citation_options compound_custom disable_tool_validation documents exclude_domains include_domains search_settings',
      GROQ_SDK,
    ),
    doubtful(wordJson),
    doubtful(openObject),
    doubtful(optionalProperty),
  ),
  forModels('groq', /^(?:compound|gpt-oss|llama-3|qwen3-32b|kimi-k2)/, doubtful(textOnly, RECORDED.genai)),
  forModels('groq', /^(?:compound|llama-3|qwen3-32b)/, doubtful(jsonSchema, RECORDED.genai)),
  forModels('groq', /^compound/, {
    id: 'tools',
    fault: 'noTools',
    at: 'tools[*.function]',
    wording: /`tool calling` is not supported/,
    source: RECORDED.genai,
  }),
];

export const HOSTS: ConstraintLayer[] = [
  ...deepseek,
  kimi,
  ...mistral,
  ...groq,
  onChat('qwen', wordJson),
  onChat('vllm', { ...streamOptions, source: github('digitalocean/langchain-gradient/pull/29') }),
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
