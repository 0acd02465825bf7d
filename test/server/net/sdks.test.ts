// The official SDKs get the same from an upstream, through `record`, and from `replay`.
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';
import { expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { type Adapter, wire } from '../../responses/wire';
import { eventsOf, mock, record, replay, SSE } from './rig';

const apiKey = 'hush-0123456789';
const model = 'house-1';
const script = { text: ['Hel', 'lo 世界'], calls: [{ name: 'lookup', fragments: ['{"a":', '1}'] }] };
const messagesOf = (content: string) => [{ role: 'user' as const, content }];
const openai = (url: string) => new OpenAI({ apiKey, baseURL: `${url}/v1`, maxRetries: 0 });

const SDKS: Partial<Record<Adapter, (url: string, prompt: string, stream: boolean) => Promise<unknown>>> = {
  'openai-completions': (url, prompt, stream) =>
    openai(url).chat.completions.create({ model, messages: messagesOf(prompt), stream }),
  'openai-responses': (url, input, stream) => openai(url).responses.create({ model, input, stream }),
  'anthropic-messages': (baseURL, prompt, stream) =>
    new Anthropic({ apiKey, baseURL, maxRetries: 0 }).messages.create({
      model,
      max_tokens: 99,
      messages: messagesOf(prompt),
      stream,
    }),
  gemini(baseUrl, contents, stream) {
    const { models } = new GoogleGenAI({ apiKey, httpOptions: { baseUrl } });
    return stream ? models.generateContentStream({ model, contents }) : models.generateContent({ model, contents });
  },
};

test.each(Object.entries(SDKS))('%s', async (adapter, call) => {
  const { body, stream } = wire(adapter as Adapter, script);
  const upstream = await mock((response, request) => {
    const json = { 'content-type': 'application/json' };
    if (request.includes('whole')) response.writeHead(200, json).end(JSON.stringify(body));
    else if (request.includes('refused')) response.writeHead(400, json).end('{"error":{"message":"Not today"}}');
    else if (request.includes('broken'))
      response.writeHead(200, SSE).write(eventsOf(stream)[0], () => setTimeout(() => response.destroy(), 500));
    else response.writeHead(200, SSE).end(stream);
  });

  async function outcomeOf(url: string, prompt: string) {
    const values: unknown[] = [];
    try {
      const result = await call(url, prompt, prompt !== 'whole');
      for await (const value of prompt === 'whole' ? [result] : (result as AsyncIterable<object>))
        values.push({ ...(value as object), sdkHttpResponse: undefined });
      return { values };
    } catch (error) {
      return { values, error: String(error) };
    }
  }
  async function outcomesAt(url: string, prompts: string[]) {
    const outcomes: Record<string, unknown> = {};
    for (const prompt of prompts) outcomes[prompt] = await outcomeOf(url, prompt);
    return outcomes;
  }

  const prompts = ['whole', 'streamed', 'refused', 'broken'];
  const direct = await outcomesAt(upstream.url, prompts);
  expect(JSON.stringify(direct.streamed)).toContain('lo 世界');
  expect(direct).toMatchObject({
    refused: { error: expect.stringContaining('Not today') },
    broken: { error: expect.any(String), values: [{}] },
  });

  const recorder = await record(upstream.url);
  expect(await outcomesAt(recorder.url, prompts)).toEqual(direct);
  expect(recorder.read()).not.toContain(apiKey);
  const healthy = { adapter, content: 'Hello 世界', is_finished: true };
  expect(normalize(recorder.read())).toMatchObject([
    healthy,
    healthy,
    { error: { status: 400 } },
    { is_finished: false },
  ]);

  upstream.close();
  expect(await outcomesAt((await replay(recorder.read())).url, prompts.toReversed())).toEqual(direct);
});
