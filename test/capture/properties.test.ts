import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createNormalizer, normalize } from '../../shared';
import { anyAdapter, anyScript, meaningOf } from '../responses/read';
import { jsonl, wire } from '../responses/wire';
import { seeded } from '../seeded';
import { INNER_WRAPPERS, PRINTERS, WRAPPERS } from './wrappers';

const read = (text: string | Uint8Array) => normalize(text).map(meaningOf);
const anyWrapper = fc.constantFrom(...Object.keys(WRAPPERS));
const EVERY_WRAPPER = { ...WRAPPERS, ...INNER_WRAPPERS };

test.each(Object.keys(EVERY_WRAPPER))('a stream reads the same under: %s', async (name) => {
  const property = fc.property(anyAdapter, anyScript, (adapter, script) => {
    const { stream } = wire(adapter, script);
    expect(read(EVERY_WRAPPER[name](stream))).toEqual(read(stream));
  });
  await fc.assert(property, seeded(25));
});

test.each(Object.keys(WRAPPERS))('a stream reads the same under another wrapper inside: %s', async (outer) => {
  const property = fc.property(anyAdapter, anyScript, anyWrapper, (adapter, script, inner) => {
    // Nothing in a piece of a CSV line says that its quotes are doubled.
    fc.pre(inner !== 'CSV' || !/split|reads/.test(outer));
    const { stream } = wire(adapter, script);
    expect(read(WRAPPERS[outer](WRAPPERS[inner](stream)))).toEqual(read(stream));
  });
  await fc.assert(property, seeded(25));
});

test.each(Object.keys(PRINTERS))('events read the same as %s, under any wrapper', async (printer) => {
  const property = fc.property(anyAdapter, anyScript, fc.option(anyWrapper), (adapter, script, wrapper) => {
    const { events, stream } = wire(adapter, script);
    const printed = events.map(PRINTERS[printer]).join('\n');
    expect(read(wrapper ? WRAPPERS[wrapper](printed) : printed)).toEqual(read(stream));
  });
  await fc.assert(property, seeded(50));
});

test('responses in a row read as each does alone, whatever became of those before', async () => {
  const fate = fc.constantFrom('stream', 'stream', 'body', 'cut', 'refused');
  const calls = fc.array(fc.tuple(anyAdapter, anyScript, fate), { minLength: 2, maxLength: 6 });
  const property = fc.property(calls, fc.option(anyAdapter), fc.option(anyWrapper), (all, common, wrapper) => {
    const texts = all.map(([own, script, fate], index) => {
      const adapter = common ?? own;
      const { body, stream } = wire(adapter, script, `r${index}`);
      if (fate === 'refused') return `HTTP/1.1 429 Too Many Requests\n\n{"error":{"message":"Wait ${index}"}}\n`;
      // With neither an id nor an opening event, nothing shows where a cut stream ends.
      if (fate !== 'cut' || adapter === 'ollama-chat') return fate === 'body' ? jsonl([body]) : stream;
      const long = wire(adapter, { text: ['a', 'b', 'c'] }, `r${index}`).stream;
      return long.slice(0, long.indexOf('\n', long.indexOf('"b"')) + 1);
    });
    const log = texts.join('\n');
    expect(read(wrapper ? WRAPPERS[wrapper](log) : log)).toEqual(texts.flatMap(read));
  });
  await fc.assert(property, seeded(200));
});

test('chunk borders and snapshots never change a result, ranges included', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
  const property = fc.property(
    anyAdapter,
    anyScript,
    fc.option(anyWrapper),
    sizes,
    (adapter, script, wrapper, sizes) => {
      const { stream } = wire(adapter, script);
      const bytes = Buffer.from(wrapper ? WRAPPERS[wrapper](stream) : stream);
      const normalizer = createNormalizer();
      for (let at = 0, turn = 0; at < bytes.length; turn++) {
        const size = sizes[turn % sizes.length];
        normalizer.push(bytes.subarray(at, at + size));
        normalizer.snapshot();
        at += size;
      }
      expect(normalizer.end()).toEqual(normalize(bytes));
    },
  );
  await fc.assert(property, seeded(150));
});

test('the events of a stream are those that JSON.parse gives, however alike they are', async () => {
  const scalar = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 16 }),
    fc.nat(),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.constant(null),
  );
  const damage = fc.tuple(fc.nat(), fc.constantFrom('', '"', '\\', '0', '.5', ' ', '}', '"__proto__":1,'));
  const property = fc.property(
    fc.array(fc.tuple(fc.string(), scalar, fc.option(damage, { freq: 2 })), { minLength: 20, maxLength: 60 }),
    (rows) => {
      const lines = rows.map(([content, extra, harm], n) => {
        const line = jsonl([{ choices: [{ delta: { content }, list: [1, { extra }] }], n }]).trim();
        return harm && n > 5
          ? line.slice(0, 40 + (harm[0] % line.length)) + harm[1] + line.slice(40 + (harm[0] % line.length))
          : line;
      });
      const [{ raw_response }] = normalize(lines.map((line) => `data: ${line}\n\n`).join(''), { raw: true });
      const byNumber = new Map((raw_response as { n: number }[]).map((event) => [JSON.stringify(event), event]));
      for (const line of lines) {
        const expected = attempt(() => JSON.parse(line));
        if (expected?.choices?.[0]?.delta) expect(byNumber.get(JSON.stringify(expected))).toEqual(expected);
      }
    },
  );
  await fc.assert(property, seeded(100));
});

function attempt(action: () => { choices?: { delta?: unknown }[] }) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

test('no damage to a capture makes it throw, or gives a range that runs backwards', async () => {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(30),
    fc.constantFrom('', '"', "'", '{', '}', '[', '(', ')', '\\', '\n', ',', '“', '"""', "b'", '=', '<', '\0'),
  );
  const printer = fc.constantFrom(...Object.values(PRINTERS));
  const property = fc.property(
    anyAdapter,
    anyScript,
    printer,
    fc.option(anyWrapper),
    fc.array(edit, { maxLength: 12 }),
    (adapter, script, print, wrapper, edits) => {
      let text = wire(adapter, script).events.map(print).join('\n');
      if (wrapper) text = WRAPPERS[wrapper](text);
      for (const [place, length, insert] of edits)
        text = text.slice(0, place % text.length) + insert + text.slice((place % text.length) + length);
      const responses = normalize(text, { onEvent() {}, raw: true });
      expect(responses.length).toBeGreaterThan(0);
      for (const { range } of responses.flatMap((response) => [response, ...response.findings, ...response.parts])) {
        expect(range.end.line - range.start.line || range.end.character - range.start.character).toBeGreaterThanOrEqual(
          0,
        );
      }
    },
  );
  await fc.assert(property, seeded(400));
});

test('binary noise holds no response', async () => {
  const property = fc.property(fc.uint8Array({ maxLength: 2000, size: 'max' }), (bytes) => {
    expect(normalize(bytes)).toMatchObject([{ error: { source: 'input' }, is_finished: false }]);
  });
  await fc.assert(property, seeded(100));
});
