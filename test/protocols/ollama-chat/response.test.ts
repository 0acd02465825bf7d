import { expect, test } from 'vitest';
import { only } from '../../responses/read';
import { jsonl } from '../../responses/wire';

test("Ollama's /api/generate", () => {
  const lines = [
    { thinking: 'Hm.', response: '' },
    { response: 'Hi' },
    { response: '', done: true, done_reason: 'length', eval_count: 2 },
  ];
  const response = only(jsonl(lines.map((line) => ({ model: 'm', done: false, ...line }))));
  expect(response).toMatchObject({
    adapter: 'ollama-chat',
    reasoning: 'Hm.',
    content: 'Hi',
    finish_reason: 'length',
    usage: { output_tokens: 2 },
  });
});
