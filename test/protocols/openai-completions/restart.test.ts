import { describe, expect, test } from 'vitest';
import { faultsOf, only } from '../../responses/read';
import { chunk, sse } from '../../responses/wire';

describe('a retry with no new id', () => {
  const ROLE = { role: 'assistant' };
  const [hello, world] = [{ content: 'Hello' }, { content: ' world' }];
  const codesOf = (deltas: object[], id?: string) =>
    faultsOf(only(sse([...deltas.map((delta) => chunk(delta)), chunk({}, 'stop')].map((event) => ({ ...event, id })))));

  test.each([
    [[ROLE, hello, world, ROLE, hello, world]],
    [[{ ...ROLE, ...hello }, world, { ...ROLE, ...hello }, world]],
    [[ROLE, { reasoning: 'So' }, world, ROLE, { content: '\n' }, { reasoning: 'So' }, hello]],
  ])('is not shown as healthy: %j', (deltas) => {
    for (const id of ['same', undefined]) expect(codesOf(deltas, id)).toEqual(['stream-restarted']);
  });

  test.each([
    ['a keep-alive', [ROLE, hello, world, ROLE, { content: '!' }, hello]],
    ['a role on every delta', [hello, world, hello].map((delta) => ({ ...ROLE, ...delta }))],
    ['an answer that begins as its reasoning', [ROLE, { reasoning: 'Hello' }, { reasoning: '.' }, ROLE, hello]],
  ])('is not seen in %s', (_, deltas) => expect(codesOf(deltas, 'same')).toEqual([]));
});
