import { expect, test } from 'vitest';
import { only } from '../../responses/read';
import { jsonl } from '../../responses/wire';

test("Cohere's first API", () => {
  const body = {
    generation_id: 'g',
    text: 'Hi there',
    finish_reason: 'COMPLETE',
    chat_history: [],
    meta: { tokens: { input_tokens: 2, output_tokens: 1 } },
  };
  const events = [
    { event_type: 'stream-start', generation_id: 'g' },
    ...['Hi', ' there'].map((text) => ({ event_type: 'text-generation', text })),
    { event_type: 'stream-end', finish_reason: 'COMPLETE', response: body },
  ];
  const expected = {
    adapter: 'cohere-chat',
    id: 'g',
    content: 'Hi there',
    finish_reason: 'stop',
    usage: { total_tokens: 3 },
    findings: [],
  };
  expect(only(body)).toMatchObject(expected);
  expect(only(jsonl(events))).toMatchObject(expected);
});
