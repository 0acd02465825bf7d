import { describe, expect, test } from 'vitest';
import { normalize, verdictOf } from '../../../shared';
import { har } from '../../capture/wrappers';
import { only } from '../read';
import { completion, jsonl, wire } from '../wire';

const under = (prefix: string, text: string) => text.replace(/^(?=.)/gm, prefix);
const summariesOf = (text: string) => normalize(text).map((response) => [response.content, verdictOf(response)]);

describe('exchanges', () => {
  const URL = 'https://llm.example.test/v1/chat/completions';
  const BODY = JSON.stringify(completion({ content: 'a' }));
  const REQUEST = { model: 'm', messages: [{ role: 'user', content: 'Hi' }] };
  const statusesOf = (text: string) => normalize(text).map((response) => [verdictOf(response), response.status]);

  test("a refusal that Python's SDK tells of three times is one", () => {
    const text = `INFO:httpx:HTTP Request: POST ${URL} "HTTP/1.1 400 Bad Request"
httpx.HTTPStatusError: Client error '400 Bad Request' for url '${URL}'
openai.BadRequestError: Error code: 400 - {'error': {'message': 'No'}}`;
    expect(only(text).error).toMatchObject({ message: 'No', status: 400 });
  });

  test("Node's SDK logs a retry, and a body that is then printed whole", () => {
    const text = `[log_1] post ${URL} failed with status 429 in 4ms - retrying
[log_2] post ${URL} succeeded with status 200 in 2ms
[log_2] response parsed { body: { id: 'chatcmpl-1', object: 'chat.completion', choices: [ [Object] ] } }
${BODY}`;
    expect(statusesOf(text)).toEqual([
      ['provider-error', 429],
      ['complete', 200],
    ]);
  });

  test("another service's failure, and its embeddings, are not the reply's", () => {
    const traced = `HTTP Request: POST https://traces.example.test/runs "HTTP/1.1 403 Forbidden"\n${BODY}`;
    expect(statusesOf(traced)).toEqual([['complete', undefined]]);
    const embeddings = { object: 'list', data: [], usage: { prompt_tokens: 4, total_tokens: 4 } };
    const { stream } = wire('openai-completions', { text: ['a'] });
    expect(only(stream + jsonl([embeddings])).usage?.total_tokens).toBe(13);
  });

  test('a request after a failed connection begins a response, even without ids', () => {
    const { stream } = wire('ollama-chat', { text: ['a', 'b'] });
    expect(summariesOf(`${stream.split('\n')[0]}\nWARN connection reset\n${jsonl([REQUEST])}${stream}`)).toEqual([
      ['a', 'cut'],
      ['ab', 'complete'],
    ]);
  });

  test('an error goes to the stream with its prefix', () => {
    const [a, b] = ['a', 'b'].map((id) => wire('anthropic-messages', { text: [id] }, id).events);
    const failure = { type: 'error', error: { message: 'Overloaded' } };
    const [first, second] = ['[3f9a] ', '[77b0] '].map((prefix) => (events) => under(prefix, jsonl(events)));
    expect(summariesOf(first(a.slice(0, 3)) + second(b.slice(0, 3)) + first([failure]) + second(b.slice(3)))).toEqual([
      ['a', 'provider-error'],
      ['b', 'complete'],
    ]);
  });

  test.each([
    [{ request: REQUEST, response: {}, status: '{"code":3,"message":"No"}' }, 'No'],
    [{ request: REQUEST, response: {}, status: 'Internal error' }, 'Internal error'],
    [{ key: '1', status: { code: 3, message: 'No' } }, 'No'],
    [{ custom_id: '1', response: { status_code: 500, body: {} }, error: null }, 'HTTP 500'],
  ])('a failed row of a batch: %j', (row, message) => expect(only(row).error?.message).toBe(message));

  test('an archived call without a body is not read', () => {
    expect(statusesOf(JSON.stringify(har({ url: URL, request: REQUEST })))).toEqual([['not-read', 200]]);
  });

  test("a host's guardrail is a filter", () => {
    const { body } = wire('anthropic-messages', { text: ['Sorry.'] });
    expect(only({ ...body, 'amazon-bedrock-guardrailAction': 'INTERVENED' }).finish_reason).toBe('content_filter');
  });
});
