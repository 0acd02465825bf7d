// Who made a model, and which spellings on different hosts mean the same one.

export interface Maker {
  /** Also the id of its own host, if the catalogue has one. */
  id: string;
  name: string;
  /** Matches the keys of its models. */
  models: RegExp;
  /** Matches those whose weights are published. Without it, none are. */
  open?: RegExp;
}

const ALL = /^/;

const MAKERS: readonly Maker[] = [
  {
    id: 'openai',
    name: 'OpenAI',
    models:
      /^(?:gpt-|chatgpt-|chat$|o[1-9](?:-|$)|codex-mini|computer-use-preview|(?:babbage|davinci)-002|(?:text|code)-(?:ada|babbage|curie|cushman|davinci|moderation)-|omni-moderation|dall-e-|sora-2|tts-1|whisper-1$)/,
    open: /^gpt-oss/,
  },
  { id: 'anthropic', name: 'Anthropic', models: /^claude-/ },
  {
    id: 'google',
    name: 'Google',
    models: /^(?:gemini-|gemma|deep-research-|imagen-\d|veo-\d|text-embedding-004|embedding-001)/,
    open: /^gemma/,
  },
  { id: 'deepseek', name: 'DeepSeek', models: /^deepseek-/, open: /^deepseek-(?!chat$|reasoner$)/ },
  // The open models have their size in their name.
  { id: 'qwen', name: 'Alibaba', models: /^(?:qwen|qwq|qvq)/, open: /\d[bt](?:-|$)|-coder(?:-next)?$|^[^-]+$/ },
  {
    id: 'kimi',
    name: 'Moonshot AI',
    models: /^(?:kimi-|moonshot-|k3(?:-|$))/,
    open: /^kimi-(?:k\d(?!.*preview)|dev|vl)/,
  },
  { id: 'minimax', name: 'MiniMax', models: /^minimax-/, open: ALL },
  { id: 'glm', name: 'Zhipu AI', models: /^glm-/, open: /^glm-(?!4-(?:plus|air|long|flash))(?!.*turbo)/ },
  { id: 'xai', name: 'xAI', models: /^grok(?:-|$)/ },
  {
    id: 'mistral',
    name: 'Mistral AI',
    models: /^(?:open-)?(?:mi[sx]tral|ministral|magistral|codestral|devstral|pixtral|voxtral)(?:-|$)/,
    open: /^(?!codestral|\w+-(?:medium|saba|ocr))/,
  },
  { id: 'meta', name: 'Meta', models: /^(?:(?:meta-)?llama|muse-)/, open: /llama|-open|glimmer/ },
  { id: 'cohere', name: 'Cohere', models: /^(?:command(?:-|$)|c4ai-)/, open: /^c4ai-/ },
  { id: 'perplexity', name: 'Perplexity', models: /^(?:sonar(?:-|$)|r1-1776)/ },
  { id: 'doubao', name: 'ByteDance', models: /^(?:doubao|seed)-/, open: /-oss/ },
  { id: 'xiaomi', name: 'Xiaomi', models: /^mimo-/, open: ALL },
  { id: 'ant-ling', name: 'Ant Group', models: /^[lr]ing-/, open: ALL },
  { id: 'amazon', name: 'Amazon', models: /^(?:nova|titan)-/ },
  { id: 'nvidia', name: 'NVIDIA', models: /^(?:nvidia-)?nemotron/, open: ALL },
  { id: 'microsoft', name: 'Microsoft', models: /^(?:phi-|mai-|wizardlm)/, open: /^(?!mai-code)/ },
  { id: 'ibm', name: 'IBM', models: /^granite/, open: ALL },
  { id: 'stepfun', name: 'StepFun', models: /^step-?\d/, open: ALL },
  { id: 'tencent', name: 'Tencent', models: /^(?:hy\d|hunyuan)/, open: ALL },
  { id: 'thinking-machines', name: 'Thinking Machines', models: /^inkling/, open: ALL },
];

/** Each step removes one host's way of spelling an id. */
const SPELLINGS: readonly [RegExp, string][] = [
  // "accounts/fireworks/models/…", "anthropic/…" and ARNs
  [/^.*\//, ''],
  // "…:free" and "…-v1:0", but not Ollama's "gpt-oss:20b"
  [/(?:-v?\d+)?:\d+(?::\w+)?$|:(?!\d)[\w-]+$|@default$/, ''],
  // "us.anthropic.…" and "deepseek.r1"
  [/^(?:[a-z-]+\.)?deepseek\.(?!deepseek)/, 'deepseek-'],
  [/^(?:[a-z-]+\.)+(?=[a-z])|^(?:databricks|zai(?=-glm))-/, ''],
  // Bedrock's "claude-v2" and "claude-instant-v1"
  [/(?<=^claude-(?:instant-)?)v(?=\d)/, ''],
  // "claude-opus-4-6-v1" and "claude-3-5-sonnet-v2@20241022"
  [/(?<=^claude-.+)-v\d(?=@|$)/, ''],
  // Azure's "gpt-35-turbo"
  [/^gpt-35/, 'gpt-3-5'],
  // "glm-5p3", "claude-opus-4.6" and "claude-haiku-4-5@20251001"
  [/(?<=\d)p(?=\d)|[._@:]/g, '-'],
  // "claude-sonnet-4-0" and "claude-3-5-haiku-latest"
  [/(?<=^claude-\w+-\d)-0$|-latest$/, ''],
];

/** The same for one model on every host. It is for comparing ids, and is not one itself. */
export const modelKey = (id: string): string =>
  SPELLINGS.reduce((key, [pattern, replacement]) => key.replace(pattern, replacement), id.toLowerCase());

/** The key of the model that a snapshot belongs to. */
export const undated = (key: string): string => key.replace(/-20\d\d-?\d\d-?\d\d$/, '');

export const makerFor = (key: string): Maker | undefined => MAKERS.find(({ models }) => models.test(key));

/** Matches the start of any maker's id inside a text. */
export const MAKER_PATTERN = MAKERS.map(({ models }) => models.source.slice(1).replaceAll('$', '\\b')).join('|');

export const isMaker = (id: string): boolean => MAKERS.some((maker) => maker.id === id);

/** One model, whichever host serves it. */
export interface Model {
  /** The maker's own id, if the maker's host lists it. Otherwise its key. */
  id: string;
  maker: Maker;
  /** Anyone may run it, so the maker's dates and prices say nothing of other hosts. */
  isOpenWeight: boolean;
}
