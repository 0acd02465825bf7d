// The three clouds that resell makers' own APIs.

import { BEARER } from '../../protocols/request-protocol';
import { retirements as azureRetirements } from '../retirements/azure';
import { retirements as bedrockRetirements } from '../retirements/bedrock';
import { retirements as vertexRetirements } from '../retirements/vertex';
import type { Dialect, Endpoint } from '../types';
import { MESSAGES } from './anthropic';
import { COMPATIBLE, GEMINI } from './google';

/** Other makers' models stand behind the same URL, with fields of their own. */
const mixed = (baseUrl: string): Endpoint => ({ baseUrl, hasOtherFields: true });

const AZURE_URL = 'https://RESOURCE.openai.azure.com/openai/v1';

export const azure: Dialect = {
  id: 'azure',
  name: 'Azure',
  kind: 'cloud',
  hosts: ['*.openai.azure.com', '*.cognitiveservices.azure.com', '*.services.ai.azure.com', '*.openai.azure.us'],
  keyVariable: 'AZURE_OPENAI_API_KEY',
  ownIds: /^gpt-35-/,
  namesDeployments: true,
  servesAnyModel: true,
  resells: ['openai', 'anthropic'],
  names: { litellm: ['azure', 'azure_ai'], continue: ['azure'], opencode: ['azure', 'azure-cognitive-services'] },
  endpoints: {
    'openai-completions': mixed(AZURE_URL),
    'openai-responses': { ...mixed(AZURE_URL), hidesThinking: true },
    'anthropic-messages': { ...MESSAGES, baseUrl: 'https://RESOURCE.services.ai.azure.com/anthropic' },
  },
  families: [],
  retirements: azureRetirements,
};

const VERTEX_URL = 'https://aiplatform.googleapis.com/v1/projects/PROJECT/locations/global';

export const vertex: Dialect = {
  id: 'vertex',
  name: 'Vertex AI',
  kind: 'cloud',
  hosts: ['aiplatform.googleapis.com', '*-aiplatform.googleapis.com', 'aiplatform.*.rep.googleapis.com'],
  keyVariable: 'GOOGLE_ACCESS_TOKEN',
  ownIds: /@/,
  resells: ['google', 'anthropic'],
  idAffixes: /^(?:google|anthropic)\/|@default$/g,
  names: {
    litellm: ['vertex_ai', 'vertex_ai_beta'],
    continue: ['vertexai'],
    opencode: ['google-vertex', 'google-vertex-anthropic'],
  },
  endpoints: {
    gemini: { ...GEMINI, headers: BEARER, baseUrl: `${VERTEX_URL}/publishers/google` },
    'anthropic-messages': { ...MESSAGES, baseUrl: undefined },
    'openai-completions': { ...COMPATIBLE, ...mixed(`${VERTEX_URL}/endpoints/openapi`) },
    'gemini-interactions': {
      ...GEMINI,
      headers: BEARER,
      baseUrl: VERTEX_URL.replace('/v1/', '/v1beta1/'),
      unconfirmed: true,
    },
  },
  families: [],
  retirements: vertexRetirements,
};

const RUNTIME_URL = 'https://bedrock-runtime.us-east-1.amazonaws.com';
const MANTLE_URL = 'https://bedrock-mantle.us-east-1.api.aws';

export const bedrock: Dialect = {
  id: 'bedrock',
  name: 'Amazon Bedrock',
  kind: 'cloud',
  hosts: ['bedrock-runtime.*.amazonaws.com', 'bedrock-runtime-fips.*.amazonaws.com', 'bedrock-mantle.*.api.aws'],
  keyVariable: 'AWS_BEARER_TOKEN_BEDROCK',
  ownIds: /^[a-z-]+\.[a-z]/,
  // The ARN of an inference profile or of an imported model may stand for any.
  servesAnyModel: true,
  resells: ['anthropic', 'openai'],
  idAffixes: /^(?:arn:[^/]+\/)?(?:(?:us|us-gov|eu|apac|au|ca|in|jp|global)\.)?/,
  names: { litellm: ['bedrock', 'bedrock_converse'], continue: ['bedrock'], opencode: ['amazon-bedrock'] },
  endpoints: {
    'bedrock-converse': {
      ...mixed(RUNTIME_URL),
      makerFields: { key: 'additionalModelRequestFields', adapter: 'anthropic-messages' },
      needsOutputLimit: false,
    },
    'anthropic-messages': { ...MESSAGES, baseUrl: `${MANTLE_URL}/anthropic` },
    'openai-completions': mixed(`${MANTLE_URL}/v1`),
    'openai-responses': { ...mixed(`${MANTLE_URL}/v1`), hidesThinking: true },
  },
  families: [],
  retirements: bedrockRetirements,
};
