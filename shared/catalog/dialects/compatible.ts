// Hosts that speak Chat Completions, and of which little more is known than their models.
// Their URLs and fields are from pi-ai 1.12.0, genai-prices 0.1.13 and models.dev.
import { bind, bindEffortOrOff, bindSwitch } from '../../protocols/binding';
import type { AdapterId } from '../../protocols/registry';
import * as retirements from '../retirements/compatible';
import { peer } from '../retirements/table';
import type { Dialect, Endpoint } from '../types';
import { hostIn } from '../url';

interface Host
  extends Omit<Dialect, 'hosts' | 'endpoints' | 'families'>,
    Partial<Pick<Dialect, 'hosts' | 'endpoints' | 'families'>> {
  baseUrl: string;
  bindings?: Endpoint['bindings'];
  /** The base URL of each further protocol, where it differs. */
  also?: Partial<Record<AdapterId, string | true>>;
}

function compatible({ baseUrl, bindings, also = {}, hosts = [], ...host }: Host): Dialect {
  const further = Object.entries(also).map(([adapter, url]) => [
    adapter,
    {
      baseUrl: url === true ? baseUrl : url,
      hasOtherFields: true,
      ...(adapter === 'anthropic-messages' && { effortWithoutThinking: 'max' }),
    },
  ]);
  return {
    hosts: [hostIn(baseUrl), ...hosts],
    servesAnyModel: true,
    families: [],
    ...host,
    endpoints: {
      ...host.endpoints,
      'openai-completions': { baseUrl, bindings, hasOtherFields: true },
      ...Object.fromEntries(further),
    },
  };
}

const everywhere = (name: string): Dialect['names'] => ({ litellm: [name], continue: [name], opencode: [name] });

const MAKERS: Host[] = [
  {
    id: 'cohere',
    name: 'Cohere',
    baseUrl: 'https://api.cohere.ai/compatibility/v1',
    hosts: ['api.cohere.com'],
    keyVariable: 'COHERE_API_KEY',
    retirements: retirements.cohere,
    names: { ...everywhere('cohere'), litellm: ['cohere', 'cohere_chat'] },
    families: [
      {
        ids: ['plus-05-2026', 'reasoning-08-2025', 'translate-08-2025', 'vision-07-2025'].map(
          (id) => `command-a-${id}`,
        ),
        ...peer('https://github.com/anomalyco/models.dev'),
      },
    ],
    endpoints: { 'cohere-chat': { baseUrl: 'https://api.cohere.com' } },
  },
  {
    id: 'perplexity',
    name: 'Perplexity',
    baseUrl: 'https://api.perplexity.ai',
    keyVariable: 'PERPLEXITY_API_KEY',
    ownIds: /-sonar-/,
    retirements: retirements.perplexity,
    names: { litellm: ['perplexity'], opencode: ['perplexity'] },
  },
  {
    id: 'xiaomi',
    name: 'Xiaomi MiMo',
    baseUrl: 'https://api.xiaomimimo.com/v1',
    hosts: ['token-plan-*.xiaomimimo.com'],
    keyVariable: 'XIAOMI_API_KEY',
    names: {
      litellm: ['xiaomi_mimo'],
      opencode: ['xiaomi', 'xiaomi-token-plan-ams', 'xiaomi-token-plan-cn', 'xiaomi-token-plan-sgp'],
    },
    bindings: [bindSwitch('thinking.type', 'enabled', 'disabled', { otherValues: 'doubtful' })],
  },
  {
    id: 'meta',
    name: 'Meta',
    baseUrl: 'https://api.meta.ai/v1',
    keyVariable: 'META_API_KEY',
    also: { 'openai-responses': true },
  },
  { id: 'ant-ling', name: 'Ant Ling', baseUrl: 'https://api.ant-ling.com/v1', keyVariable: 'ANT_LING_API_KEY' },
];

const CLOUDS: Host[] = [
  {
    id: 'together',
    name: 'Together AI',
    baseUrl: 'https://api.together.ai/v1',
    hosts: ['api.together.xyz'],
    keyVariable: 'TOGETHER_API_KEY',
    names: { litellm: ['together_ai'], continue: ['together'], opencode: ['togetherai'] },
    bindings: [bindSwitch('reasoning.enabled', true, false), ...bindEffortOrOff('reasoning_effort')],
  },
  {
    id: 'fireworks',
    name: 'Fireworks AI',
    baseUrl: 'https://api.fireworks.ai/inference/v1',
    keyVariable: 'FIREWORKS_API_KEY',
    ownIds: /^accounts\//,
    retirements: retirements.fireworks,
    names: { litellm: ['fireworks_ai'], continue: ['fireworks'], opencode: ['fireworks-ai'] },
    also: { 'anthropic-messages': 'https://api.fireworks.ai/inference' },
  },
  {
    id: 'siliconflow',
    name: 'SiliconFlow',
    baseUrl: 'https://api.siliconflow.com/v1',
    hosts: ['api.siliconflow.cn'],
    keyVariable: 'SILICONFLOW_API_KEY',
    names: { continue: ['siliconflow'], opencode: ['siliconflow', 'siliconflow-cn'] },
    bindings: [bindSwitch('enable_thinking', true, false), bind('budget', 'thinking_budget')],
  },
  {
    id: 'baseten',
    name: 'Baseten',
    baseUrl: 'https://inference.baseten.co/v1',
    keyVariable: 'BASETEN_API_KEY',
    names: { litellm: ['baseten'], opencode: ['baseten'] },
  },
  {
    id: 'nvidia',
    name: 'NVIDIA NIM',
    baseUrl: 'https://integrate.api.nvidia.com/v1',
    keyVariable: 'NVIDIA_API_KEY',
    names: { ...everywhere('nvidia'), litellm: ['nvidia_nim'] },
  },
  {
    id: 'workers-ai',
    name: 'Cloudflare Workers AI',
    baseUrl: 'https://api.cloudflare.com/client/v4/accounts/ACCOUNT/ai/v1',
    keyVariable: 'CLOUDFLARE_API_KEY',
    names: { ...everywhere('cloudflare'), opencode: ['cloudflare-workers-ai'] },
  },
  {
    id: 'novita',
    name: 'Novita AI',
    baseUrl: 'https://api.novita.ai/openai',
    keyVariable: 'NOVITA_API_KEY',
    names: { ...everywhere('novita'), opencode: ['novita-ai'] },
  },
  {
    id: 'ovhcloud',
    name: 'OVHcloud',
    baseUrl: 'https://oai.endpoints.kepler.ai.cloud.ovh.net/v1',
    keyVariable: 'OVHCLOUD_API_KEY',
    names: everywhere('ovhcloud'),
  },
  {
    id: 'nebius',
    name: 'Nebius',
    baseUrl: 'https://api.tokenfactory.nebius.com/v1',
    keyVariable: 'NEBIUS_API_KEY',
    names: everywhere('nebius'),
  },
  { id: 'arcee', name: 'Arcee', baseUrl: 'https://api.arcee.ai/api/v1', keyVariable: 'ARCEE_API_KEY' },
  { id: 'avian', name: 'Avian', baseUrl: 'https://api.avian.io/v1', keyVariable: 'AVIAN_API_KEY' },
  { id: 'doubleword', name: 'Doubleword', baseUrl: 'https://api.doubleword.ai/v1', keyVariable: 'DOUBLEWORD_API_KEY' },
];

const ALL_PROTOCOLS = { 'openai-responses': true, 'anthropic-messages': true } as const;

const GATEWAYS: Host[] = [
  {
    id: 'huggingface',
    name: 'Hugging Face',
    baseUrl: 'https://router.huggingface.co/v1',
    keyVariable: 'HF_TOKEN',
    // "moonshotai/Kimi-K3:groq" chooses who runs it.
    idAffixes: /:[\w-]+$/,
    names: { ...everywhere('huggingface'), continue: ['huggingface-inference-api'] },
    also: { 'openai-responses': true },
  },
  {
    id: 'vercel',
    name: 'Vercel AI Gateway',
    baseUrl: 'https://ai-gateway.vercel.sh/v1',
    keyVariable: 'AI_GATEWAY_API_KEY',
    names: { litellm: ['vercel_ai_gateway'], opencode: ['vercel'] },
    also: { ...ALL_PROTOCOLS, 'anthropic-messages': 'https://ai-gateway.vercel.sh' },
  },
  {
    id: 'cloudflare-gateway',
    name: 'Cloudflare AI Gateway',
    baseUrl: 'https://gateway.ai.cloudflare.com/v1/ACCOUNT/GATEWAY/compat',
    keyVariable: 'CLOUDFLARE_API_KEY',
    names: { opencode: ['cloudflare-ai-gateway'] },
    also: {
      'openai-responses': 'https://gateway.ai.cloudflare.com/v1/ACCOUNT/GATEWAY/openai',
      'anthropic-messages': 'https://gateway.ai.cloudflare.com/v1/ACCOUNT/GATEWAY/anthropic',
    },
  },
  {
    id: 'copilot',
    name: 'GitHub Copilot',
    baseUrl: 'https://api.githubcopilot.com',
    hosts: ['api.*.githubcopilot.com'],
    keyVariable: 'COPILOT_GITHUB_TOKEN',
    names: { litellm: ['github_copilot'], opencode: ['github-copilot'] },
    also: ALL_PROTOCOLS,
  },
  {
    id: 'opencode',
    name: 'OpenCode Zen',
    baseUrl: 'https://opencode.ai/inference/openai/v1',
    keyVariable: 'OPENCODE_API_KEY',
    names: { opencode: ['opencode', 'opencode-go'] },
    also: {
      'openai-responses': true,
      'anthropic-messages': 'https://opencode.ai/inference/anthropic',
      gemini: 'https://opencode.ai/inference/google/v1beta',
    },
  },
  // `dialect: databricks` is common in SQL tools, beside a `model`.
  {
    id: 'databricks-serving',
    name: 'Databricks',
    baseUrl: 'https://WORKSPACE.cloud.databricks.com/serving-endpoints',
    hosts: ['*.cloud.databricks.com', '*.gcp.databricks.com', '*.azuredatabricks.net'],
    keyVariable: 'DATABRICKS_TOKEN',
    names: { litellm: ['databricks'], opencode: ['databricks'] },
  },
  {
    id: 'quicksilver',
    name: 'QuickSilver Pro',
    baseUrl: 'https://api.quicksilverpro.io/v1',
    keyVariable: 'QUICKSILVER_API_KEY',
  },
  {
    id: 'zenmux',
    name: 'ZenMux',
    baseUrl: 'https://zenmux.ai/api/v1',
    keyVariable: 'ZENMUX_API_KEY',
    names: { opencode: ['zenmux'] },
  },
];

const LOCAL: Host[] = [
  {
    id: 'lmstudio',
    name: 'LM Studio',
    baseUrl: 'http://localhost:1234/v1',
    hosts: ['127.0.0.1:1234'],
    keyVariable: 'LMSTUDIO_API_KEY',
    names: { ...everywhere('lmstudio'), litellm: ['lm_studio'] },
    also: { 'openai-responses': true },
  },
];

const ofKind = (kind: Dialect['kind'], hosts: Host[]): Dialect[] => hosts.map((host) => compatible({ ...host, kind }));

export const COMPATIBLE_HOSTS: readonly Dialect[] = [
  ...MAKERS.map(compatible),
  ...ofKind('cloud', CLOUDS),
  ...ofKind('gateway', GATEWAYS),
  ...ofKind('local', LOCAL),
];
