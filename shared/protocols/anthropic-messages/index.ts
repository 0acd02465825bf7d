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
  sdk: stainless('anthropic', '@anthropic-ai/sdk', 'Anthropic', 'messages.create'),
};
