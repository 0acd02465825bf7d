import { openaiChat } from './openai-chat';
import { OPENAI_SDK, toolName, wordJson } from './openai-common';
import { responsesConstraints } from './openai-responses';
import { openaiSchemas, openObject, optionalProperty, validSchema } from './openai-schemas';
import { CHAT, type Constraint, type ConstraintLayer, github, modelsOf, RECORDED, RESPONSES, wherever } from './types';

/** The closed models, which only OpenAI's own stack serves. */
const GPT = /^(?:gpt-(?:3-5|[4-6]|audio)|o[134]\b)/;
const AUDIO = modelsOf('gpt-audio(?:-mini|-1.5)? gpt-4o(?:-mini)?-audio-preview');

const cacheKey: Constraint = {
  id: 'cache-key',
  fault: 'tooLong',
  at: 'prompt_cache_key',
  matching: /^.{65}/,
  use: 64,
  wording: /prompt_cache_key': string too long/,
  source: github('earendil-works/pi/issues/4720'),
};

const unknownField: Constraint = {
  id: 'unknown-field',
  fault: 'unknownField',
  at: '$unknownField',
  when: '$rawBody',
  outcome: 'possibly-refused',
  wording: /Unknown parameter: '\w+'|Unrecognized request arguments? supplied/,
  source: OPENAI_SDK,
};

const model = (
  models: RegExp,
  adapters: ConstraintLayer['adapters'],
  ...constraints: Constraint[]
): ConstraintLayer => ({ models, adapters, constraints });

const stop: Constraint = {
  id: 'stop',
  fault: 'unsupportedField',
  at: 'stop[:filled]',
  wording: /Unsupported parameter: 'stop'/,
  source: github('FlowiseAI/Flowise/issues/5046'),
};
const logprobs: Constraint = {
  id: 'logprobs',
  fault: 'unsupportedField',
  at: 'logprobs[=true]',
  wording: /Unsupported parameter: 'logprobs'|not support the 'logprobs' parameter/,
  source: RECORDED.genai,
};
const jsonSchema: Constraint = {
  id: 'json-schema',
  fault: 'outputFormat',
  at: '$outputFormat.type',
  except: ['text', 'json_object'],
  wording: /of type 'json_(?:schema|object)' is not supported with this model/,
  source: RECORDED.genai,
};
const REASONING = /^(?:gpt-[56](?!.*-(?:chat|search))|o[134]\b)/;

export const OPENAI: ConstraintLayer[] = [
  { models: GPT, reach: 'known-hosts', constraints: [openObject, optionalProperty] },
  ...wherever('openai', GPT, { constraints: [...openaiSchemas, ...validSchema, toolName, wordJson, cacheKey] }),
  ...wherever('openai', GPT, { adapters: CHAT, constraints: openaiChat }),
  ...wherever('openai', GPT, { adapters: RESPONSES, constraints: responsesConstraints }),
  { hosts: ['openai'], constraints: [unknownField] },
  model(/^(?:gpt-(?:3-5|[4-6])(?!.*(?:audio|realtime))|o[134]\b)/, CHAT, {
    id: 'audio',
    fault: 'noAudio',
    at: '$audio',
    outcome: 'possibly-refused',
    wording: /Content blocks are expected to be either text or image_url/,
    source: RECORDED.pydantic,
  }),
  model(/^(?:gpt-(?:3-5|[4-6])|o[134]\b)(?!.*search)/, CHAT, {
    id: 'web-search',
    fault: 'unsupportedField',
    at: 'web_search_options',
    outcome: 'possibly-refused',
    wording: /Web search options not supported/,
    source: RECORDED.pydantic,
  }),
  // Reports on gpt-5.1 and later conflict.
  model(/^gpt-[56](?!.*-(?:chat|search))/, CHAT, { ...stop, outcome: 'possibly-refused' }),
  model(modelsOf('gpt-5(?:-mini|-nano)? o3 o4-mini gpt-5.6-terra gpt-6.3-astra gpt-6-luna'), CHAT, stop),
  model(
    REASONING,
    CHAT,
    {
      ...logprobs,
      id: 'logprobs-by-default',
      condition: 'maybe-thinking',
      fault: 'unsupportedWhenThinking',
      outcome: 'possibly-refused',
    },
    { ...logprobs, condition: 'thinking', fault: 'unsupportedWhenThinking' },
    {
      id: 'penalties',
      fault: 'unsupportedWhenThinking',
      at: 'presence_penalty|frequency_penalty|logit_bias[:filled]',
      condition: 'maybe-thinking',
      outcome: 'possibly-refused',
      wording: /Unsupported parameter: '(?:\w+_penalty|logit_bias)'/,
      source: '@ai-sdk/openai 4.0.145',
    },
  ),
  model(REASONING, RESPONSES, {
    id: 'logprobs',
    fault: 'unsupportedWhenThinking',
    at: ['top_logprobs[:filled]'],
    condition: 'maybe-thinking',
    outcome: 'possibly-refused',
    wording: /logprobs are not supported with reasoning models/,
    source: RECORDED.genai,
  }),
  model(
    AUDIO,
    CHAT,
    logprobs,
    { ...jsonSchema, except: ['text'] },
    {
      id: 'image',
      fault: 'noImages',
      at: '$image',
      wording: /does not support image_url content/,
      source: RECORDED.genai,
    },
  ),
  model(modelsOf('o1-mini o1-preview'), CHAT, {
    id: 'role',
    fault: 'role',
    at: '$turn.role[=system|developer]',
    use: 'user',
    wording: /\.role' does not support '(?:system|developer)'/,
    source: RECORDED.pydantic,
  }),
  model(modelsOf('gpt-3.5-turbo(?:-\\d{4}|-16k)? gpt-4(?:-0613)? o1-mini o1-preview o3-mini'), undefined, {
    id: 'image',
    fault: 'noImages',
    at: '$image',
    outcome: 'possibly-refused',
    wording: /image_url is only supported by certain models/,
    source: '@earendil-works/pi-ai 1.11.0',
  }),
  model(modelsOf('gpt-3.5-turbo(?:-\\d{4}|-16k)? gpt-4(?:-0613|-turbo)? gpt-4o-2024-05-13'), undefined, {
    ...jsonSchema,
    outcome: 'possibly-refused',
    source: OPENAI_SDK,
  }),
];
