import { bind, bindEffortOrOff, bindSwitch } from '../../protocols/binding';
import { MULTIMODAL_PATH } from '../../protocols/dashscope/request';
import { causes } from '../causes';
import { retirements } from '../retirements/qwen';
import type { Dialect, Endpoint } from '../types';
import { CHAT_FAMILIES, MULTIMODAL_IDS } from './qwen-chat';
import { RESPONSES_FAMILIES } from './qwen-responses';

const baseUrl = 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1';

const chat: Endpoint = {
  refusedToolChoices: { required: 'thinking', named: 'thinking' },
  limits: [
    { of: ['temperature'], only: [0, 1.99], otherwise: 'refused' },
    { of: ['n'], only: [1, 4], otherwise: 'refused' },
  ],
  promptSwitches: { enabled: '/think', disabled: '/no_think' },
};

export const qwen: Dialect = {
  id: 'qwen',
  name: 'Alibaba Model Studio',
  hosts: [
    'dashscope.aliyuncs.com',
    'dashscope-intl.aliyuncs.com',
    'dashscope-us.aliyuncs.com',
    '*.dashscope.aliyuncs.com',
    '*.maas.aliyuncs.com',
    'token-plan.maas.qwencloudapi.com',
    'token-plan.maas.qianwenaiapi.com',
  ],
  // Recorded in github.com/maruel/genai: open Qwen3 thinks there without streaming.
  regions: { 'dashscope-us.aliyuncs.com': { streamsOnly: undefined } },
  keyVariable: 'DASHSCOPE_API_KEY',
  names: {
    litellm: ['dashscope'],
    opencode: [
      'alibaba',
      'alibaba-cn',
      'alibaba-coding-plan',
      'alibaba-coding-plan-cn',
      'alibaba-token-plan',
      'alibaba-token-plan-cn',
    ],
  },
  endpoints: {
    'openai-completions': {
      baseUrl,
      ...chat,
      bindings: [
        bindSwitch('enable_thinking', true, false),
        bind('budget', 'thinking_budget'),
        bind('history', 'preserve_thinking', { values: { all: true, none: false } }),
      ],
    },
    'openai-responses': {
      baseUrl,
      budget: false,
      refusedToolChoices: { required: 'several-tools' },
      limits: [
        { of: ['max_tokens'], only: [16, Number.POSITIVE_INFINITY], otherwise: 'refused' },
        { of: ['temperature'], only: [0, 1.99], otherwise: 'refused' },
      ],
      bindings: [
        ...bindEffortOrOff('reasoning.effort'),
        bindSwitch('enable_thinking', true, false, { deprecated: 'reasoning.effort', isFallback: true }),
      ],
    },
    'anthropic-messages': {
      baseUrl: 'https://dashscope-intl.aliyuncs.com/apps/anthropic',
      unconfirmed: true,
      bindings: [bindSwitch('thinking.type', 'enabled', 'disabled', { also: [['adaptive', 'enabled']] })],
    },
    dashscope: {
      baseUrl: 'https://dashscope-intl.aliyuncs.com/api/v1',
      ...chat,
      // Image models share this API, and take a larger `n`.
      limits: chat.limits?.filter(({ of }) => !of.includes('n')),
      otherPath: { path: MULTIMODAL_PATH, ids: MULTIMODAL_IDS },
    },
  },
  families: [...CHAT_FAMILIES, ...RESPONSES_FAMILIES],
  retirements,
  refusals: [
    { message: /url error, please check url/i, rule: 'invalid-url', cause: causes.wrongPath() },
    {
      message: /enable_thinking must be set to false for non-stream|only supports? stream/i,
      rule: 'stream-only',
      cause: causes.streamOnly(),
    },
    {
      message: /tool_choice parameter does not support .* in thinking mode/i,
      rule: 'forced-tool',
      cause: causes.forcedTool(),
    },
    {
      message: /enable_thinking parameter is restricted to True/i,
      rule: 'cannot-disable-thinking',
      cause: causes.alwaysThinks(),
    },
  ],
};
