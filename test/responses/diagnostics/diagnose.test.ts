import { describe, expect, test } from 'vitest';
import { faultsOf, only, sourceOf } from '../read';
import { chat, completion } from '../wire';

const _call = (index: number | undefined, id: string | undefined, name: string | undefined, input: unknown) => ({
  tool_calls: [{ index, id, function: { name, arguments: input } }],
});

describe('diagnoses', () => {
  const usage = (counts: object) => ({
    usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15, ...counts },
  });

  test.each([
    ['limit-reached', completion({ content: 'Half' }, 'length')],
    ['thinking-used-limit', completion({ content: '', reasoning_content: 'Hm' }, 'length')],
    [
      'thinking-used-limit',
      completion({ content: '' }, 'length', usage({ completion_tokens_details: { reasoning_tokens: 5 } })),
    ],
    ['content-filtered', completion({ content: '' }, 'content_filter')],
    ['content-refused', completion({ content: null, refusal: 'No.' })],
    ['reply-empty', completion({ content: ' \n' })],
    ['reply-empty', completion({ content: '<think>Hm' })],
    ['tool-call-missing', completion({ content: 'I will call it.' }, 'tool_calls')],
    ['finish-unusual', completion({ content: 'Half' }, 'abort')],
    ['provider-error', completion({ content: 'Half' }, 'error')],
    ['usage-inconsistent', completion({ content: 'a' }, 'stop', usage({ total_tokens: 12 }))],
    [
      'usage-inconsistent',
      completion({ content: 'a' }, 'stop', usage({ prompt_tokens_details: { cached_tokens: 11 } })),
    ],
    [
      'usage-inconsistent',
      completion({ content: 'a' }, 'stop', usage({ completion_tokens_details: { reasoning_tokens: 6 } })),
    ],
    ['response-pending', { id: 'resp_1', object: 'response', status: 'queued', output: [] }],
    ...[
      '<tool_call>{"name":"f"}</tool_call>',
      '<|tool_calls_section_begin|>',
      '[TOOL_CALLS]f{}',
      '<function=f>{}',
      '<minimax:tool_call>',
      '<｜tool▁calls▁begin｜>',
    ].map((content) => ['tool-markup-leaked', completion({ content })]),
  ])('%s', (code, body) => {
    expect(faultsOf(only(body))).toEqual([code]);
  });

  test('markup that the answer quotes is no leak', () => {
    expect(
      faultsOf(only(completion({ content: 'Qwen writes `<tool_call>`, as in\n```\n<tool_call>{}</tool_call>\n```' }))),
    ).toEqual([]);
  });

  test('a damaged event is pointed at, and reading goes on', () => {
    const text = chat(['a', 'b', 'c']).replace('"b"},"finish_reason":null}]}', '"b');
    const response = only(text);
    expect(response).toMatchObject({ content: 'ac', is_finished: true, findings: [{ code: 'event-damaged' }] });
    expect(sourceOf(text, response.findings[0])).toMatch(/^\{"id".*"content":"b$/);
  });

  test.each([
    ['inside a string', (text: string) => text.replace('"b"},"finish_reason":null}]}', '"b').replaceAll('\n', '')],
    ['after a bracket', (text: string) => text.replace(/\{"index":0,"delta":\{"content":"b".*/, '')],
    ['at its start', (text: string) => text.replace(/.*"content":"b"/, 'tent":"b"')],
    ['by other text', (text: string) => text.replace(/\{.*"b".*/, '<html>')],
  ])('an event is damaged %s', (_, harm) => {
    const response = only(harm(chat(['a', 'b', 'c'])));
    expect([response.content, faultsOf(response)]).toEqual(['ac', ['event-damaged']]);
  });

  test('wherever a capture starts inside its second event, the head is reported missing', () => {
    const text = chat(['a', 'b', 'c']);
    const start = text.indexOf('{', text.indexOf('\n'));
    for (let at = start + 1; at < text.indexOf('\n', start); at++) {
      const response = only(text.slice(at));
      expect([response.content, faultsOf(response)], text.slice(at, at + 20)).toEqual(['bc', ['head-missing']]);
    }
  });
});
