import { isRecord } from '../../syntax/tree';
import type { ProtocolDefinition } from '../definition';
import { stainless } from '../sdk-sample';
import { request } from './request';
import { response } from './response';

export const anthropicMessages: ProtocolDefinition = {
  name: 'Anthropic Messages',
  request,
  get response() {
    return response;
  },
  otherUrls: /\/v1\/messages\b|[rR]awPredict/,
  baseUrlVariables: [{ name: 'ANTHROPIC_BASE_URL' }],
  sdk: {
    ...stainless('anthropic', '@anthropic-ai/sdk', 'Anthropic', 'messages.create', 8192),
    isUntyped: (key, value) =>
      isRecord(value) &&
      (key === 'thinking'
        ? value.type === 'enabled' && !value.budget_tokens
        : value.effort === 'minimal' || value.effort === 'none'),
  },
};
