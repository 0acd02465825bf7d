import { defineMessages } from '../../base/message';
import { bind, bindEffortOrOff, bindSwitch } from '../../protocols/binding';
import { EFFORTS } from '../../protocols/capabilities';
import type { Dialect, Endpoint } from '../types';

const messages = defineMessages('openrouter', {
  exclude: 'Lets the model think, but leaves the thinking out of the response.',
});

// From @openrouter/sdk 1.3.19, and notes that quote OpenRouter's reasoning guide.
const reasoning = [
  ...bindEffortOrOff('reasoning.effort'),
  bindSwitch('reasoning.enabled', true, false),
  bind('budget', 'reasoning.max_tokens'),
  bind('option:exclude', 'reasoning.exclude', {
    schema: { type: 'boolean', description: messages.exclude() },
  }),
];
const endpoint: Endpoint = { baseUrl: 'https://openrouter.ai/api/v1', efforts: EFFORTS, effortOrBudget: true };

export const openrouter: Dialect = {
  id: 'openrouter',
  name: 'OpenRouter',
  kind: 'gateway',
  hosts: ['openrouter.ai', '*.openrouter.ai'],
  keyVariable: 'OPENROUTER_API_KEY',
  // ":free" and ":thinking" have rows of their own, as their prices differ.
  idAffixes: /:(?:nitro|floor|online|exacto)$/,
  names: { litellm: ['openrouter'], continue: ['openrouter'], opencode: ['openrouter'] },
  servesAnyModel: true,
  endpoints: {
    'openai-completions': {
      ...endpoint,
      ownFields: ['include_reasoning'],
      bindings: [...reasoning, ...bindEffortOrOff('reasoning_effort')],
    },
    'openai-responses': { ...endpoint, bindings: reasoning },
    'anthropic-messages': { baseUrl: 'https://openrouter.ai/api', effortWithoutThinking: 'max', unconfirmed: true },
  },
  families: [],
};
