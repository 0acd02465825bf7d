import { calcPrice } from '@pydantic/genai-prices';
import { describe, expect, test } from 'vitest';
import { models, type NormalizeOptions, normalize, totalsOf } from '../../shared';
import { only } from '../responses/read';

const message = (usage: object, model = 'claude-sonnet-4-6') => ({
  id: 'msg_1',
  type: 'message',
  role: 'assistant',
  model,
  content: [{ type: 'text', text: 'Nine.' }],
  stop_reason: 'end_turn',
  usage,
});
const completion = (model: string, usage: object | undefined, more: object = {}) => ({
  id: 'c1',
  object: 'chat.completion',
  model,
  choices: [{ index: 0, message: { role: 'assistant', content: 'Nine.' }, finish_reason: 'stop' }],
  usage,
  ...more,
});
const costOf = (body: object, options?: NormalizeOptions) => only(JSON.stringify(body), options).cost;
const sentTo = (url: string, model: string, body: object) =>
  `POST ${url} ${JSON.stringify({ model, messages: [{ role: 'user', content: 'When?' }] })}\n${JSON.stringify(body)}`;

const COUNTS = { prompt_tokens: 1000, completion_tokens: 100 };
const priced = (dialect: string, model: string, price: object = {}): NormalizeOptions => ({
  workspace: { models: [{ dialect, model, price: { input: 1, output: 10, ...price } }] },
});

describe('the provider’s own figure wins', () => {
  test.each([
    [{ cost: 0.5 }, 0.5],
    [{ cost: 0 }, 0],
    [{ cost: 0.01, is_byok: true, cost_details: { upstream_inference_cost: 0.24 } }, 0.25],
    [{ cost: 0.25, is_byok: false, cost_details: { upstream_inference_cost: 0.25 } }, 0.25],
    [{ cost: { total_cost: 0.005 } }, 0.005],
    [{ cost_in_usd_ticks: 25_000_000 }, 0.0025],
  ])('%j', (figure, total) => {
    const cost = costOf(completion('gpt-4o', { ...COUNTS, ...figure }), priced('openai', 'gpt-4o'));
    expect(cost).toEqual({ total, source: 'provider' });
  });
});

describe('a workspace price comes before the catalogue’s', () => {
  test.each(['gpt-4o', 'gpt-4o-2024-08-06'])('for a response of %s', (model) => {
    expect(costOf(completion(model, COUNTS), priced('openai', 'gpt-4o'))).toEqual({
      total: 0.002,
      source: 'workspace',
    });
  });

  test('for the deployment that the request names', () => {
    const log = sentTo('https://api.openai.com/v1/chat/completions', 'ours', completion('gpt-4o', COUNTS));
    expect(only(log, priced('openai', 'ours')).cost).toEqual({ total: 0.002, source: 'workspace' });
  });
});

describe('the catalogue’s price', () => {
  const CACHED = {
    input_tokens: 100,
    cache_creation_input_tokens: 2000,
    cache_read_input_tokens: 1000,
    output_tokens: 80,
  };

  test('has its date', () => {
    expect(costOf(message(CACHED))).toEqual({ total: 0.0093, source: 'catalog', date: expect.stringMatching(/^20/) });
  });

  test.each([
    [
      'a cache that lives an hour',
      message({ ...CACHED, cache_creation: { ephemeral_1h_input_tokens: 1000 } }),
      0.01155,
    ],
    ['a batch', message({ ...CACHED, service_tier: 'batch' }), 0.00465],
    ['a batch without listed rates', message({ ...CACHED, service_tier: 'batch' }, 'claude-sonnet-4-0'), 0.00465],
    ['a context at the limit', message({ input_tokens: 200_000, output_tokens: 0 }, 'claude-sonnet-4-5'), 0.6],
    ['a long context', message({ input_tokens: 250_000, output_tokens: 1000 }, 'claude-sonnet-4-5'), 1.5225],
    ['the priority tier', completion('gpt-4o', COUNTS, { service_tier: 'priority' }), 0.00595],
    ['a snapshot with a price of its own', completion('gpt-4o-2024-05-13', COUNTS), 0.0065],
  ])('of %s', (_, body, total) => {
    expect(costOf(body)?.total).toBe(total);
  });

  test('is lower outside the peak hours', () => {
    const at = (created?: number) => costOf(completion('deepseek-flash', COUNTS, { created }))?.total;
    const hour = (hours: number) => Date.UTC(2027, 0, 4, hours) / 1000;
    expect([at(hour(2)), at(hour(4)), at()]).toEqual([0.00042, 0.00021, 0.00042]);
  });

  test('is the maker’s where a cassette keeps only the path', () => {
    const request = { path: '/v1/chat/completions', method: 'POST', body: '{}' };
    const response = { status: { code: 200 }, body: JSON.stringify(completion('deepseek-flash', COUNTS)) };
    const cassette = { interactions: [{ request: { ...request, uri: request.path }, response }] };
    expect(costOf(cassette)?.total).toBe(0.00042);
  });

  test('is that of the request’s model where the response names none', () => {
    const url = 'https://bedrock-runtime.us-east-1.amazonaws.com/model/global.anthropic.claude-sonnet-4-6/converse';
    const request = { messages: [{ role: 'user', content: [{ text: 'When?' }] }] };
    const output = { message: { role: 'assistant', content: [{ text: 'Nine.' }] } };
    const body = { output, stopReason: 'end_turn', usage: { inputTokens: 1000, outputTokens: 100 } };
    expect(only(`POST ${url} ${JSON.stringify(request)}\n${JSON.stringify(body)}`).cost?.total).toBe(0.0045);
  });

  test.each(['anthropic', 'openai', 'google', 'xai'])('agrees with genai-prices on %s', (dialect) => {
    const ids = new Set(models().flatMap((row) => (row.dialect === dialect ? row.model : [])));
    // For these, the catalogue's newer source lists other rates.
    const disputed = new Set(['gemini-2.5-pro', 'gemini-3.5-flash']);
    const pairs = [...ids.difference(disputed)].flatMap((model) =>
      [3000, 300_000].flatMap((input) => {
        const counts = { prompt_tokens: input, completion_tokens: 700, prompt_tokens_details: { cached_tokens: 1000 } };
        const ours = costOf(completion(model, counts), { dialect })?.total;
        const usage = { input_tokens: input, output_tokens: 700, cache_read_tokens: 1000 };
        const providerId = dialect === 'xai' ? 'x-ai' : dialect;
        const theirs = calcPrice(usage, model, { providerId, timestamp: new Date('2027-01-04') })?.total_price;
        return ours && theirs ? { model, input, ours, theirs } : [];
      }),
    );
    expect(pairs.length).toBeGreaterThan(20);
    expect(pairs.filter(({ ours, theirs }) => Math.abs(ours - theirs) > 1e-9)).toEqual([]);
  });
});

describe('an unknown cost is null', () => {
  test.each([
    ['an unknown model', JSON.stringify(completion('ferry-1', COUNTS))],
    ['no token counts', JSON.stringify(completion('gpt-4o', undefined))],
    ['counts of zero', JSON.stringify(completion('gpt-4o', { prompt_tokens: 0, completion_tokens: 0 }))],
    ['a tier without known rates', JSON.stringify(completion('gpt-4', COUNTS, { service_tier: 'priority' }))],
    [
      'an open model on an unknown server',
      sentTo('http://gpu.example/v1/chat/completions', 'deepseek-flash', completion('deepseek-flash', COUNTS)),
    ],
    [
      'an unknown model that answers for a known one',
      sentTo('https://api.openai.com/v1/chat/completions', 'gpt-4o', completion('ferry-1', COUNTS)),
    ],
  ])('%s', (_, input) => {
    expect(only(input).cost).toBeNull();
  });

  test('and totals count it', () => {
    const bodies = [completion('gpt-4o', COUNTS), completion('ferry-1', COUNTS), { error: { message: 'Overloaded' } }];
    expect(totalsOf(bodies.flatMap((body) => normalize(body)))).toMatchObject({
      calls: 3,
      input_tokens: 2000,
      cost: 0.0035,
      estimated_calls: 1,
      unpriced_calls: 1,
    });
  });
});
