// Where the generated data comes from, and what each source calls our hosts.

export interface Release {
  name: string;
  version: string;
  date: string;
}

const PI = '@earendil-works/pi-ai';

export const PI_RELEASE: Release = { name: PI, version: '1.12.0', date: '2026-12-25' };

/** It is installed, so its version is the one in package.json. */
export const GENAI_PRICES: Release = { name: '@pydantic/genai-prices', version: '0.1.13', date: '2026-10-15' };

/** pi drops a model once it ends, but code and logs go on naming it. Newest first. */
export const EARLIER_PI_RELEASES: Release[] = [
  { name: PI, version: '1.5.0', date: '2026-11-02' },
  { name: PI, version: '0.84.3', date: '2026-08-24' },
  { name: PI, version: '0.80.10', date: '2026-07-16' },
  { name: PI, version: '0.75.5', date: '2026-05-23' },
  { name: '@mariozechner/pi-ai', version: '0.52.12', date: '2026-02-13' },
  { name: '@mariozechner/pi-ai', version: '0.11.5', date: '2025-12-01' },
];

export interface HostSources {
  /** pi's providers. The first that lists an id counts. */
  pi?: string[];
  /** pi's providers for subscriptions, whose prices are not those of a call. */
  plans?: string[];
  /** The providers in genai-prices. */
  genai?: string[];
  /** genai-prices names this host's models loosely, as in "claude-3-5-sonnet", so it gives prices and no ids. */
  pricesOnly?: boolean;
  /** Turns a name in genai-prices into the host's ids. */
  spell?: (name: string) => string[];
  /** How the host spells the ids of Anthropic, which the sources lack for it. Nothing for one that it does not take. */
  claude?: (id: string) => string | undefined;
  /** The batch discount that the host gives on all models. genai-prices has it for the older ones. */
  batchFactor?: number;
}

const own = (id: string): HostSources => ({ pi: [id], genai: [id] });
const DATED = /-(?=20\d{6}$)/;

export const HOST_SOURCES: Record<string, HostSources> = {
  openai: { ...own('openai'), pricesOnly: true, batchFactor: 0.5 },
  anthropic: { ...own('anthropic'), pricesOnly: true, batchFactor: 0.5 },
  google: { ...own('google'), plans: ['google-ai-ultra'], pricesOnly: true, batchFactor: 0.5 },
  deepseek: { ...own('deepseek'), pricesOnly: true },
  qwen: { plans: ['qwen-token-plan', 'qwen-token-plan-cn'] },
  kimi: { ...own('moonshotai'), plans: ['kimi-coding'], pricesOnly: true },
  minimax: { ...own('minimax'), pricesOnly: true },
  glm: { pi: ['zai', 'zai-coding-cn'], genai: ['zai', 'zhipuai'], spell: (name) => [name.toLowerCase()] },
  xai: { pi: ['xai'], genai: ['x-ai'], spell: (name) => (name.includes('/') ? [] : [name]) },
  mistral: { ...own('mistral'), spell: (name) => (/-(?:latest|\d{4})$|^open-/.test(name) ? [name] : []) },
  meta: own('meta'),
  xiaomi: { pi: ['xiaomi'], plans: ['xiaomi-token-plan-sgp'] },
  'ant-ling': { pi: ['ant-ling'] },
  cohere: { genai: ['cohere'], spell: (name) => (/^command-(?:a|r7b)$/.test(name) ? [] : [name]) },
  perplexity: { genai: ['perplexity'] },
  azure: {
    pi: ['azure', 'azure-openai-responses'],
    genai: ['azure'],
    pricesOnly: true,
    claude: (id) => (DATED.test(id) || /^claude-3|-0$/.test(id) ? undefined : id),
  },
  vertex: {
    pi: ['google-vertex'],
    genai: ['google'],
    pricesOnly: true,
    claude: (id) => (/-latest$|-0$/.test(id) ? undefined : id.replace(DATED, '@')),
  },
  // Its names for Claude have endings that no id has.
  bedrock: {
    pi: ['amazon-bedrock'],
    genai: ['aws'],
    spell: (name) => (/anthropic\.(?!claude-3)|^nvidia/.test(name) ? [] : [name.replace(/^regional\./, '')]),
  },
  groq: own('groq'),
  cerebras: own('cerebras'),
  together: own('together'),
  fireworks: { ...own('fireworks'), spell: (name) => (name.includes('/') ? [name] : []) },
  baseten: own('baseten'),
  nvidia: { pi: ['nvidia'] },
  'workers-ai': { pi: ['cloudflare-workers-ai'], genai: ['cloudflare'] },
  novita: { genai: ['novita'] },
  ovhcloud: { genai: ['ovhcloud'] },
  arcee: { genai: ['arcee'] },
  avian: { genai: ['avian'] },
  doubleword: { genai: ['doubleword'] },
  openrouter: { ...own('openrouter'), spell: (name) => (name.includes('/') ? [name] : []) },
  vercel: { pi: ['vercel-ai-gateway'] },
  huggingface: {
    pi: ['huggingface'],
    genai: ['together', 'novita', 'nebius', 'groq', 'nscale', 'hyperbolic', 'sambanova'].map(
      (id) => `huggingface_${id}`,
    ),
    // Its other names are in lower case, which the Hub's are not.
    spell: (name) => (/[A-Z]/.test(name) ? [name] : []),
  },
  'cloudflare-gateway': { pi: ['cloudflare-ai-gateway'] },
  copilot: { plans: ['github-copilot'], genai: ['github-copilot'] },
  opencode: { pi: ['opencode'], plans: ['opencode-go'] },
  'databricks-serving': { genai: ['databricks'] },
  quicksilver: { genai: ['quicksilverpro'] },
};
