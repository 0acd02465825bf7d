import { expect, test } from 'vitest';
import type { TextDelta } from '../../../shared';
import { faultsOf, only } from '../../responses/read';
import { sse, wire } from '../../responses/wire';

const { body, events } = wire('anthropic-messages', { text: ['Yes.'] });
const codesOf = (fields: object) => only({ ...body, ...fields }).findings.map(({ code }) => code);

test.each([
  [
    { type: 'tool_use', id: 'a', name: 'clear', input: {} },
    { type: 'input_json_delta', partial_json: '{"a":4}' },
  ],
  [
    { type: 'text', text: '' },
    { type: 'text_delta', text: 'No.' },
  ],
])('an incomplete block before a fallback is only shown: %j', (content_block, delta) => {
  const fallback = { type: 'fallback', from: { model: 'house-1' }, to: { model: 'house-2' } };
  const declined = [
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0, incomplete: true },
    { type: 'content_block_start', index: 0, content_block: fallback },
    { type: 'content_block_stop', index: 0 },
  ];
  const served = events.slice(1).map((event) => ('index' in event ? { ...event, index: 1 } : event));
  let heard = '';
  const onDelta = ({ kind, text }: TextDelta) => {
    heard = kind === 'reclassify' ? '' : heard + text;
  };
  const response = only(sse([events[0], ...declined, ...served]), { onDelta });
  expect(response).toMatchObject({ model: 'house-2', content: 'Yes.', tool_calls: [], finish_reason: 'stop' });
  expect(response.provider_context.content).toEqual([fallback, { type: 'text', text: 'Yes.' }]);
  expect(response.parts.map(({ type }) => type)).toEqual(['incomplete', 'notice', 'text']);
  expect(response.findings.map(({ code }) => code)).toEqual(['block-incomplete', 'model-fallback']);
  expect(heard).toBe('Yes.');
});

test('a call that the limit cut is not blamed on thinking', () => {
  const response = only({
    ...body,
    content: [{ type: 'thinking', thinking: 'Hm', signature: 'c2ln' }],
    incomplete_content: [{ type: 'incomplete_tool_use', name: 'clear', partial_json: '{"a' }],
    stop_reason: 'max_tokens',
  });
  expect(faultsOf(response)).toEqual(['limit-reached']);
  expect(response.parts.at(-1)).toMatchObject({ type: 'incomplete', name: 'clear' });
});

test('filling the cache and dropped thinking are named', () => {
  const usage = { input_tokens: 4, cache_creation_input_tokens: 5000, output_tokens: 0 };
  expect(codesOf({ content: [], stop_reason: 'max_tokens', usage })).toEqual(['cache-warmed']);
  expect(only({ ...body, usage }).usage).toMatchObject({ input_tokens: 5004, cache_write_tokens: 5000 });
  const input_transformations = [{ type: 'thinking_dropped', path: 'messages.1.content.0', reason: 'x' }];
  expect(codesOf({ input_transformations })).toEqual(['thinking-dropped']);
});

test.each([
  ['compaction', 5, 'message', 110, 7],
  ['advisor_message', 5, 'message', 110, 7],
  ['message', 5, 'fallback_message', 110, 7],
  ['message', 0, 'fallback_message', 10, 2],
])('usage adds a billed %s iteration with %d output tokens', (type, output, last, input_tokens, output_tokens) => {
  const own = { input_tokens: 10, output_tokens: 2 };
  const iterations = [
    { type, input_tokens: 100, output_tokens: output },
    { type: last, ...own },
  ];
  expect(only({ ...body, usage: { ...own, iterations } }).usage).toMatchObject({ input_tokens, output_tokens });
});
