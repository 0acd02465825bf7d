import { URLS } from '../../lint/inputs';
import {
  AUDIO,
  asks,
  assistant,
  casesAt,
  chat,
  closed,
  image,
  JSON_SCHEMA,
  loop,
  STRING,
  tool,
  turns,
  twin,
  user,
  withPort,
  withTool,
} from './twins';

const at = (base: string) => `${base}/v1/chat/completions`;
const port = (schema: unknown) => withTool({ parameters: withPort(schema) });
const system = (role: unknown = 'system') => ({ role, content: 'Be brief.' });
const DEVELOPER = turns(system(twin('developer', 'system')), user);
const REPLAYED = turns(user, { ...assistant, reasoning_content: twin('Hm.') }, user);
const AFTER_RESULT = turns(...loop('abcdefghi'), twin(undefined, assistant), user);
const IMAGE = asks(twin(image()));
const TWO_QUESTIONS = turns(user, twin(undefined, assistant), user);

export const HOSTS = [
  ...casesAt(
    URLS.deepseek,
    chat('deepseek-v4-pro'),
    ['role', 'error', DEVELOPER],
    ['json-schema', 'error', { response_format: JSON_SCHEMA, model: twin('deepseek-v4-pro', 'deepseek-flash') }],
    ['text-only', 'error', { ...asks(image()), model: twin('deepseek-v4-pro', 'deepseek-flash') }],
    ['media', 'warning', { ...asks(twin(AUDIO)), model: 'deepseek-flash' }],
    ['tool-root', 'warning', withTool({ parameters: twin({}, closed({})) })],
    ['tool-name', 'warning', withTool({ name: twin('ferry.book', 'b'.repeat(65)) })],
  ),
  ...casesAt(
    URLS.kimi,
    chat('kimi-k2.6'),
    ['tool-root', 'error', withTool({ parameters: { type: twin(undefined, 'object'), properties: {} } })],
    ['type-beside-union', 'warning', port({ type: twin('string'), anyOf: [STRING] })],
    ['tuple-items', 'warning', port({ type: 'array', items: twin([STRING], STRING) })],
    ['undeclared', 'warning', withTool({ parameters: closed({}, { required: [twin('port')] }) })],
    ['ref-sibling', 'warning', port({ $ref: '#', description: twin('The next trip.') })],
    ['tool-name', 'error', withTool({ name: twin('1book', 'book1') })],
    ['empty-reply', 'error', turns(user, { ...assistant, content: twin('', 'Hi') }, user)],
    ['text-only', 'warning', { ...asks(image()), model: twin('kimi-k2-0905-preview', 'kimi-k2.6') }],
  ),
  ...casesAt(
    at('https://api.mistral.ai'),
    chat('mistral-large-latest'),
    ['chat-field', 'error', { store: twin(false) }],
    ['other-chat-field', 'warning', { user: twin('office') }],
    ['seed', 'warning', { seed: twin(1), random_seed: twin(undefined, 1) }],
    ['output-limit', 'error', { max_completion_tokens: twin(900), max_tokens: twin(undefined, 900) }],
    ['unknown-field', 'warning', { labels: twin({}), safe_prompt: true }],
    ['logprobs', 'warning', { logprobs: twin(true) }],
    ['tool-type', 'warning', { tools: [{ type: twin('web_search', 'image_generation') }] }],
    ['prefill', 'warning', turns(user, { ...assistant, prefix: twin(undefined, true) })],
    ['user-after-result', 'info', AFTER_RESULT],
    ['call-id', 'info', turns(...loop(twin('call_1', 'abcdefghi')))],
    ['audio', 'warning', { ...asks(AUDIO), model: twin('mistral-large-latest', 'voxtral-small-latest') }],
    ['image', 'warning', { ...asks(image()), model: twin('voxtral-small-latest', 'mistral-large-latest') }],
  ),
  ...casesAt(
    at('https://api.groq.com/openai'),
    chat('openai/gpt-oss-120b'),
    ['tool-type', 'error', { tools: [{ type: twin('web_search', 'browser_search') }] }],
    [
      'format-schema',
      'error',
      { response_format: { type: 'json_schema', json_schema: { name: 'a', schema: twin(undefined, closed({})) } } },
    ],
    ['json-with-tools', 'warning', { response_format: JSON_SCHEMA, tools: twin([tool()]) }],
    ['chat-field', 'warning', { logprobs: twin(true, false) }],
    ['choices', 'error', { n: twin(2, 1) }],
    ['replayed-reasoning', 'warning', REPLAYED],
    ['media', 'warning', { ...asks(twin(AUDIO)), model: 'meta-llama/llama-4-scout-17b-16e-instruct' }],
    ['tools', 'error', { ...withTool({}), model: twin('groq/compound', 'openai/gpt-oss-120b') }],
  ),
  ...casesAt(
    URLS.qwen,
    chat('qwen3.7-plus'),
    ['empty-tools', 'warning', { tools: twin([]) }],
    ['role', 'warning', DEVELOPER],
  ),
  ...casesAt(
    URLS.minimax,
    chat('MiniMax-M2.7'),
    ['parameters', 'error', withTool({ parameters: twin(undefined, closed({})) })],
    ['service-tier', 'error', { service_tier: 'priority', model: twin('MiniMax-M3.1-Flash', 'MiniMax-M2.7') }],
  ),
  ...casesAt(at('https://api.groq.com/openai'), chat('groq/compound'), [
    'tool-type',
    'warning',
    { tools: twin([{ type: 'browser_search' }]) },
  ]),
  ...casesAt(at('https://inference.baseten.co'), chat('zai-org/GLM-5.2'), [
    'top-logprobs',
    'warning',
    { logprobs: true, top_logprobs: twin(2) },
  ]),
  ...casesAt(URLS.cerebras, chat('gpt-oss-120b'), ['replayed-reasoning', 'error', REPLAYED]),
  ...casesAt(at('http://localhost:11434'), chat('qwen3'), [
    'context-size',
    'warning',
    { options: twin({ num_ctx: 32768 }) },
  ]),
  ...casesAt('https://api.z.ai/api/paas/v4/chat/completions', chat('glm-5'), ['text-only', 'error', IMAGE]),
  ...casesAt(
    at('https://api.x.ai'),
    chat('grok-4.3'),
    ['sampling', 'warning', { stop: twin(['END']) }],
    ['choice-without-tools', 'warning', { tool_choice: 'auto', tools: twin(undefined, [tool()]) }],
  ),
  ...casesAt(
    'https://ark.cn-beijing.volces.com/api/v3/responses',
    { model: 'doubao-seed-2-0-pro-260215', input: 'Hi' },
    ['summary', 'warning', { reasoning: twin({ summary: 'auto' }) }],
    ['cache-key', 'warning', { prompt_cache_key: twin('ferry') }],
  ),
  ...casesAt(at('https://api.siliconflow.cn'), chat('Qwen/Qwen2.5-72B-Instruct'), [
    'thinking-switch',
    'warning',
    { enable_thinking: twin(false) },
  ]),
  ...casesAt('https://api.perplexity.ai/chat/completions', chat('sonar'), ['repeated-role', 'warning', TWO_QUESTIONS]),
  ...casesAt(URLS.openrouter, chat('qwen/qwen3.7-max'), ['text-only', 'warning', IMAGE]),
  ...casesAt(
    URLS.unknown,
    chat('Qwen/Qwen3.6-27B'),
    ['late-system', 'warning', turns(system(), twin(system()), user)],
    ['user-after-result', 'warning', { ...AFTER_RESULT, model: 'mistralai/Ministral-3-8B' }],
    ['repeated-role', 'warning', { ...TWO_QUESTIONS, model: 'google/gemma-3-12b-it' }],
  ),
];
