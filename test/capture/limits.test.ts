import { describe, expect, test } from 'vitest';
import { createNormalizer } from '../../shared';
import { MAX_EVENT_SIZE, MAX_NESTING } from '../../shared/base/limits';
import { faultsOf, only } from '../responses/read';
import { chat, wire } from '../responses/wire';

describe('limits', () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  const around = (middle: string) => chat(['a', 'MIDDLE', 'b']).replace('"MIDDLE"', middle);

  test.each([
    ['JSON', (text: string) => text],
    ['Python', (text: string) => text.replaceAll('null', 'None')],
  ])('an event in %s that is nested too deeply loses only itself', (_, spell) => {
    const response = only(spell(around(nested(100_000))));
    expect([response.content, faultsOf(response)]).toEqual(['ab', ['event-too-deep']]);
    expect(faultsOf(only(spell(around(`"", "x": ${nested(MAX_NESTING - 4)}`))))).toEqual([]);
  });

  test('deep nesting alone, in an answer or in arguments, is no crash', () => {
    expect(faultsOf(only(`{"a":${nested(100_000)}}`))).toEqual(['event-too-deep']);
    expect(only(chat([nested(100_000)]))).not.toHaveProperty('parsed');
    const { stream } = wire('anthropic-messages', { calls: [{ name: 'f', fragments: ['"DEEP"'] }] });
    expect(JSON.stringify(only(stream.replace('\\"DEEP\\"', nested(100_000))))).toContain('[[[');
  });

  test('an event that is too large loses only itself', () => {
    const [before, after] = around('"\0"').split('\0');
    const megabyte = 'x'.repeat(2 ** 20);
    const normalizer = createNormalizer();
    normalizer.push(before);
    for (let size = 0; size <= MAX_EVENT_SIZE; size += megabyte.length) normalizer.push(megabyte);
    normalizer.push(after);
    expect(normalizer.end()).toMatchObject([
      { content: 'ab', findings: [{ code: 'event-too-large', range: { start: { line: 4 } } }] },
    ]);
  });

  test('__proto__ is a plain key', () => {
    const text =
      "{'type': 'message', 'model': 'm', 'stop_reason': 'constructor', 'content': [{'type': 'tool_use', 'name': 'f', 'input': {'__proto__': {'x': 1}}}]}";
    const response = only(text);
    expect(response).toMatchObject({
      finish_reason: 'other',
      tool_calls: [{ function: { arguments: '{"__proto__":{"x":1}}' } }],
    });
    expect(JSON.stringify(response.provider_context)).toContain('"__proto__":{"x":1}');
    expect({}).not.toHaveProperty('x');
  });

  test('what cannot be JSON gives a result, not an exception', () => {
    const circular: Record<string, unknown> = {};
    circular.self = circular;
    for (const input of [circular, null, undefined, 3]) expect(only(input as object).error?.source).toBe('input');
  });
});
