import { expect, test } from 'vitest';
import { normalizeStream } from '../../../shared';
import { only } from '../read';
import { wire } from '../wire';

const adviceOn = (status: number, error: object) =>
  only({ error }, { status }).findings[0].message.replace(/^.*HTTP \d+[^)]*\)\. ?/s, '');

test.each([
  [429, '余额不足或无可用资源包,请充值。', /balance/],
  [400, 'Your credit balance is too low to access the API.', /balance/],
  [429, '您当前使用该API的并发数过高，请降低并发', /^Wait/],
  [429, 'Rate limit reached on requests per day (RPD): Limit 200', /quota/],
  [429, 'Rate limit reached on tokens per min (TPM). Add a payment method in billing.', /^Wait/],
  [
    429,
    'Request too large for m in organization o on tokens per min (TPM): Limit 30000, Requested 45000.',
    /fewer tokens/,
  ],
  [429, 'The engine is currently overloaded', /provider's side/],
  [400, 'prompt is too long: 215000 tokens > 200000 maximum', /context window/],
  [500, 'Prompt 超长', /context window/],
  [400, "Invalid schema for function 'list_overdue': 'per_day' is not valid", /^Correct/],
  [400, "Unsupported parameter: 'context_window'.", /^Correct/],
  [400, 'Budget has been exceeded! Current cost: 10.2, Max budget: 10.0', /quota/],
  [400, 'This organization has been disabled.', /^$/],
  [401, 'You have insufficient permissions for this operation. Missing scopes: model.request', /permission/],
  [429, 'You exceeded your current quota. See https://help.aliyun.com/zh/model-studio/error-code#token-limit', /^Wait/],
  [429, 'Extra usage is required for long context requests.', /^$/],
  [500, 'model requires more system memory (10 GiB) than is available (4 GiB)', /^$/],
  [413, 'No', /too large/],
  [400, 'API key not valid. Please pass a valid API key.', /API key/],
  [400, '令牌已过期或验证不正确', /API key/],
  [400, 'User location is not supported for the API use.', /region/],
  [404, 'The model `m-9` does not exist or you do not have access to it.', /model id/],
  [400, '系统检测到输入或生成内容可能包含不安全或敏感内容', /content filter/],
  [400, 'messages[0].content must be a string', /^Correct/],
  [403, 'Request not allowed', /^$/],
  [429, 'Something new', /^$/],
  [500, 'This model does not support images', /^$/],
])('%d %s', (status, message, advice) => expect(adviceOn(status, { message })).toMatch(advice));

test('retry-after is named from a header, a body and a fetch response', async () => {
  const error = { message: 'Too many requests' };
  const body = JSON.stringify({ error });
  const responses = [
    only(`HTTP/2 429\nRetry-After: 17\n\n${body}`),
    only('< HTTP/1.1 503 Service Unavailable\n< retry-after: 17\n<\n'),
    only({ error, retry_after: 17 }),
    only({ error: { ...error, metadata: { headers: { 'Retry-After': '17' } } } }),
    ...(await normalizeStream(new Response(body, { status: 429, headers: { 'retry-after': '17' } }))),
  ];
  for (const { findings } of responses) expect(findings[0].message).toContain('retry after 17 s');
});

test('a full context window is not blamed on the output limit', () => {
  const { body } = wire('anthropic-messages', { text: ['Half'] });
  const [finding] = only({ ...body, stop_reason: 'model_context_window_exceeded' }).findings;
  expect(finding).toMatchObject({ code: 'limit-reached', message: expect.stringContaining('Shorten the input') });
});
