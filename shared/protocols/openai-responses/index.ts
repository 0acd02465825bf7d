import type { ProtocolDefinition } from '../definition';
import { stainless } from '../sdk-sample';
import { request } from './request';
import { response } from './response';

export const openaiResponses: ProtocolDefinition = {
  name: 'OpenAI Responses',
  request,
  get response() {
    return response;
  },
  otherUrls: /\/responses\b/,
  promptKey: 'input',
  sdk: stainless('openai', 'openai', 'OpenAI', 'responses.create'),
};
