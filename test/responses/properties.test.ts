import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { normalize, type TextDelta, verdictOf } from '../../shared';
import { seeded } from '../seeded';
import { anyScript, faultsOf, meaningOf, only } from './read';
import { ADAPTERS, chat, jsonl, wire } from './wire';

/** The texts that a listener holds after following the deltas. */
function follow(deltas: TextDelta[]) {
  const texts = { text: '', reasoning: '', refusal: '', arguments: '' };
  for (const { kind, text, from = 'text', to } of deltas) {
    if (kind !== 'reclassify') texts[kind] += text;
    else {
      if (to) texts[to] += texts[from];
      texts[from] = '';
    }
  }
  return texts;
}

describe.each(ADAPTERS)('%s', (adapter) => {
  test('a body and its stream agree, and say what was written', async () => {
    const property = fc.property(anyScript, (script) => {
      const { body, stream } = wire(adapter, script);
      const streamed = meaningOf(only(stream));
      expect(streamed).toMatchObject({
        adapter,
        content: script.text.join(''),
        reasoning: script.reasoning.join(''),
        faults: [],
      });
      expect(streamed.calls).toEqual(
        script.calls.map(({ name, fragments }, index) => [`call_${index}`, name, fragments.join('')]),
      );
      expect(streamed.usage).toEqual({ input_tokens: 9, output_tokens: 4, total_tokens: 13 });
      expect(meaningOf(only(JSON.stringify(body, null, 2)))).toEqual(streamed);
      expect(meaningOf(only(body))).toEqual(streamed);
    });
    await fc.assert(property, seeded(40));
  });

  test('no prefix of a stream or a body throws, invents text, or hides a loss', async () => {
    const property = fc.property(anyScript, fc.boolean(), fc.nat(), (script, isBody, place) => {
      const { body, stream } = wire(adapter, script);
      const text = isBody ? JSON.stringify(body) : stream;
      const whole = only(text);
      const part = only(text.slice(0, place % text.length));
      // Gemini marks a thought only after its text.
      expect([whole.content, whole.reasoning].some((all) => all.startsWith(part.content))).toBe(true);
      const isShort =
        part.content !== whole.content || JSON.stringify(part.tool_calls) !== JSON.stringify(whole.tool_calls);
      if (isShort) expect(verdictOf(part)).toMatch(/cut|no-response/);
    });
    await fc.assert(property, seeded(80));
  });

  test('the deltas add up to the result', async () => {
    const property = fc.property(anyScript, fc.boolean(), (script, retain) => {
      const deltas: TextDelta[] = [];
      const { stream } = wire(adapter, script);
      expect(faultsOf(only(stream, { retain, onDelta: (delta) => deltas.push(delta) }))).toEqual([]);
      expect(follow(deltas)).toEqual({
        text: script.text.join(''),
        reasoning: script.reasoning.join(''),
        refusal: '',
        arguments: script.calls.flatMap(({ fragments }) => fragments).join(''),
      });
    });
    await fc.assert(property, seeded(25));
  });

  test('any value in any field is read without an exception', async () => {
    const oddValue = fc.constantFrom(
      null,
      0,
      -1,
      1e9,
      '',
      'x',
      true,
      [],
      [null],
      [[]],
      {},
      { toString: 1 },
      '__proto__',
      'constructor',
    );
    const property = fc.property(
      anyScript,
      fc.boolean(),
      fc.array(fc.tuple(fc.nat(80), oddValue), { maxLength: 4 }),
      (script, isBody, swaps) => {
        const { body, events } = wire(adapter, script);
        let count = 0;
        const swapped = (isBody ? [body] : events).map((event) =>
          JSON.parse(JSON.stringify(event), (_, value) => {
            const swap = swaps.find(([place]) => place === count % 81);
            count++;
            return swap ? swap[1] : value;
          }),
        );
        for (const response of normalize(jsonl(swapped), { onEvent() {} }))
          expect(typeof response.content).toBe('string');
      },
    );
    await fc.assert(property, seeded(100));
  });
});

test('think tags read the same wherever the fragments end', async () => {
  const token = fc.constantFrom('<think>', '</think>', '<', '</', 'a', 'b c', ' ', '\n', '`', '```', '"');
  const property = fc.property(
    fc.array(token, { maxLength: 10 }),
    fc.integer({ min: 1, max: 5 }),
    fc.boolean(),
    (tokens, size, startsInThinking) => {
      const text = tokens.join('');
      const deltas: TextDelta[] = [];
      const fragments = text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
      const response = only(chat(fragments), { startsInThinking, onDelta: (delta) => deltas.push(delta) });
      const heard = follow(deltas);
      expect(heard.text).toBe(response.content);
      expect(heard.reasoning.replace(/\s/g, '')).toBe(response.reasoning.replace(/\s/g, ''));
    },
  );
  await fc.assert(property, seeded(400));
});
