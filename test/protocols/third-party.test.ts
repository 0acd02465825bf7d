import { expect, test } from 'vitest';
import type { Protocol } from '../../shared';
import { only } from '../responses/read';

async function* _from(chunks: (string | object)[], failure?: unknown) {
  yield* chunks;
  if (failure) throw failure;
}

test('a protocol can be added from outside', () => {
  const acme: Protocol = {
    id: 'acme',
    recognize: (value) => ('acme' in value ? { stage: value.acme === 'begin' ? 'start' : 'other' } : undefined),
    finishReasons: { done: 'stop', full: 'length' },
    createReader(reply) {
      const answer = reply.choice().text('text');
      return {
        read({ say, why }) {
          if (typeof say === 'string') answer.append(say);
          if (typeof why === 'string') reply.choice().finish(why);
        },
      };
    },
  };
  const log =
    "12:00:01 {'acme': 'begin'}\n12:00:02 {'acme': 'more', 'say': '<think>Hm</think>Hi'}\n12:00:03 {'acme': 'end', 'why': 'FULL'}";
  expect(only(log, { protocols: [acme] })).toMatchObject({
    adapter: 'acme',
    reasoning: 'Hm',
    content: 'Hi',
    findings: [{ code: 'limit-reached' }],
  });
});

test("a protocol's note in plain text follows the general message of its code", () => {
  const acme: Protocol = {
    id: 'acme',
    recognize: () => ({ stage: 'body' }),
    finishReasons: {},
    createReader: (reply) => ({
      read() {
        reply.choice().text('text').append('Hi');
        reply.note('events-irregular', 'part 2 is {missing}');
      },
    }),
  };
  const [{ code, message }] = only({ acme: 1 }, { protocols: [acme] }).findings;
  expect(code).toBe('events-irregular');
  expect(message).toMatch(/^Events are missing or out of order\. Details: part 2 is \{missing\}\. /);
});
