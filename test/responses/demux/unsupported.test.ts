import { expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { completion, jsonl } from '../wire';

const llama = (stop_reason) => ({ generation: 'Hi', generation_token_count: 1, stop_reason });
const said = { serverContent: { modelTurn: { parts: [{ text: 'Hi' }] } } };

test.each([
  ['Mistral', [{ object: 'conversation.response', outputs: [{ role: 'assistant', content: 'Hi' }] }]],
  [
    'Mistral',
    [
      { type: 'conversation.response.started', conversation_id: 'c' },
      { type: 'message.output.delta', role: 'assistant', content: 'Hi' },
      { type: 'conversation.response.done', usage: { prompt_tokens: 1, completion_tokens: 1 } },
    ],
  ],
  ['Llama', [llama(null), llama(null), llama('stop')]],
  ['Titan', [{ inputTextTokenCount: 1, results: [{ outputText: 'Hi', completionReason: 'FINISH' }] }]],
  ['Live', [said, said, { serverContent: { turnComplete: true }, usageMetadata: { responseTokenCount: 1 } }]],
])('each response of %s is named once, beside those that are read', (name, events) => {
  const unread = { is_finished: false, findings: [{ code: 'not-read', message: expect.stringContaining(name) }] };
  const read = { content: 'Yes', findings: [], usage: { output_tokens: 7 } };
  const body = completion({ content: 'Yes' }, 'stop', { usage: { completion_tokens: 7 } });
  expect(normalize(jsonl([...events, body, ...events]))).toMatchObject([unread, read, unread]);
});

test('a cut stream of Llama does not take the next body, which has a stop reason too', () => {
  const claude = {
    type: 'message',
    role: 'assistant',
    content: [{ type: 'text', text: 'Yes' }],
    stop_reason: 'end_turn',
  };
  expect(normalize(jsonl([llama(null), claude])).map(({ content }) => content)).toEqual(['', 'Yes']);
});
