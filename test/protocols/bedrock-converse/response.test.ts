import { EventStreamCodec } from '@smithy/eventstream-codec';
import { describe, expect, test } from 'vitest';
import { createNormalizer, normalize } from '../../../shared';
import { pythonBytes } from '../../capture/wrappers';
import { faultsOf, meaningOf, only } from '../../responses/read';
import { wire } from '../../responses/wire';

const SCRIPT = { reasoning: ['Hm.'], text: ['On ', 'it.'], calls: [{ name: 'f', fragments: ['{"a_b":', '1}'] }] };

describe('Bedrock Converse', () => {
  const codec = new EventStreamCodec(
    (bytes) => Buffer.from(bytes).toString(),
    (text) => Buffer.from(text),
  );
  const frame = (event: object, header = ':event-type') => {
    const [[value, payload]] = Object.entries(event);
    return codec.encode({
      headers: { [header]: { type: 'string', value } },
      body: Buffer.from(JSON.stringify(payload)),
    });
  };
  const { events, stream } = wire('bedrock-converse', SCRIPT);
  const frames = events.map((event) => frame(event));
  const clean = meaningOf(only(stream));

  test('the binary event stream, whole, byte by byte and as Python prints it', () => {
    const bytes = Buffer.concat(frames);
    const normalizer = createNormalizer();
    for (const byte of bytes) normalizer.push(Uint8Array.of(byte));
    expect(normalizer.end()).toEqual(normalize(bytes));
    expect(meaningOf(only(bytes))).toEqual(clean);
    expect(meaningOf(only(frames.map(pythonBytes).join('\n')))).toEqual(clean);
  });

  test.each([2, 30])('a frame that is damaged at byte %i loses only itself', (offset) => {
    const damaged = frames.map((bytes, index) => (index === 4 ? bytes.with(offset, 0xff) : bytes));
    const response = only(Buffer.concat(damaged));
    expect([response.content, response.is_finished, faultsOf(response)]).toEqual(['it.', true, ['event-damaged']]);
  });

  test('a cut frame, and an exception', () => {
    expect(faultsOf(only(Buffer.concat(frames.slice(0, 6)).subarray(0, -9)))).toEqual(['stream-cut']);
    const failed = Buffer.concat([
      ...frames.slice(0, 6),
      frame({ modelStreamErrorException: { message: 'No.' } }, ':exception-type'),
    ]);
    expect(only(failed)).toMatchObject({
      content: 'On it.',
      error: { message: 'No.', type: 'modelStreamErrorException' },
    });
  });

  test("InvokeModel wraps another protocol's events in base64", () => {
    const inner = wire('anthropic-messages', SCRIPT);
    const chunks = inner.events.map((event) =>
      frame({ chunk: { bytes: Buffer.from(JSON.stringify(event)).toString('base64') } }),
    );
    expect(meaningOf(only(Buffer.concat(chunks)))).toEqual(meaningOf(only(inner.stream)));
  });

  test('a gateway may name the events in SSE', () => {
    const named = events
      .flatMap(Object.entries)
      .map(([name, payload]) => `event: ${name}\ndata: ${JSON.stringify(payload)}\n\n`);
    expect(meaningOf(only(named.join('')))).toEqual(clean);
  });
});
