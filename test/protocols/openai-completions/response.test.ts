import { describe, expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { only } from '../../responses/read';
import { chunk, completion, jsonl, sse } from '../../responses/wire';

describe('Chat Completions', () => {
  const choice = (index: number, content: string, finish_reason: string | null = null) => ({
    ...chunk({}),
    choices: [{ index, delta: { content }, finish_reason }],
  });

  test('several choices stay apart', () => {
    const response = only(sse([choice(1, 'B'), choice(0, 'A'), choice(1, 'b', 'length'), choice(0, 'a', 'stop')]));
    expect(response).toMatchObject({
      content: 'Aa',
      finish_reason: 'stop',
      further_choices: [{ content: 'Bb', finish_reason: 'length' }],
    });
  });

  test('an index that counts tokens from 0 is one choice', () => {
    const letters = [...'abcdefghijklm'];
    const response = only(sse(letters.map((letter, index) => choice(index, letter, letter === 'm' ? 'stop' : null))));
    expect(response).toMatchObject({ content: letters.join(''), further_choices: [], is_finished: true });
  });

  test('a legacy function call', () => {
    const stream = sse([
      chunk({ function_call: { name: 'f', arguments: '{"a"' } }),
      chunk({ function_call: { arguments: ':1}' } }, 'function_call'),
    ]);
    const function_call = { name: 'f', arguments: '{"a":1}' };
    expect(only(stream)).toMatchObject({
      tool_calls: [{ id: null, function: function_call }],
      finish_reason: 'tool_calls',
      provider_context: { function_call },
      findings: [],
    });
  });

  test('text completions, streamed and whole', () => {
    const text = (id: string, text: string, finish_reason: string | null) => ({
      id,
      object: 'text_completion',
      choices: [{ index: 0, text, finish_reason }],
    });
    expect(only(sse([text('a', 'Once', null), text('a', ' more', 'stop'), '[DONE]'])).content).toBe('Once more');
    expect(
      normalize(jsonl([text('a', 'One', 'stop'), text('b', 'Two', 'stop')])).map(({ content }) => content),
    ).toEqual(['One', 'Two']);
  });

  test('a custom call takes free text', () => {
    const response = only(
      completion({ tool_calls: [{ id: 'a', type: 'custom', custom: { name: 'sql', input: 'SELECT 1' } }] }),
    );
    expect(response).toMatchObject({
      tool_calls: [{ function: { name: 'sql', arguments: 'SELECT 1' } }],
      finish_reason: 'tool_calls',
      findings: [],
    });
  });

  test('media, citations and unknown parts are kept', () => {
    const message = {
      audio: { id: 'a', data: 'AAAA', transcript: 'Hello' },
      images: [{ image_url: { url: 'data:image/png;base64,AAAA' } }],
      content: [{ type: 'text', text: 'See.' }, { type: 'hologram' }],
      annotations: [{ type: 'url_citation', url_citation: { url: 'https://example.test', title: 'T' } }],
    };
    expect(only(completion(message)).parts).toMatchObject([
      { type: 'media', transcript: 'Hello' },
      { type: 'media', mime_type: 'image/png' },
      { type: 'text' },
      { type: 'unknown', name: 'hologram' },
      { type: 'citation', url: 'https://example.test', title: 'T' },
    ]);
  });

  test('the keys of an SDK that respells them', () => {
    const delta = { toolCalls: [{ index: 0, id: 'a', function: { name: 'f', arguments: { aB: 1 } } }] };
    const event = {
      data: {
        id: 'x',
        choices: [{ index: 0, delta, finishReason: 'tool_calls' }],
        usage: { promptTokens: 3, completionTokens: 1 },
      },
    };
    expect(only(event)).toMatchObject({
      tool_calls: [{ function: { arguments: '{"aB":1}' } }],
      usage: { total_tokens: 4 },
      is_finished: true,
    });
  });
});
