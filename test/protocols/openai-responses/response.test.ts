import { describe, expect, test } from 'vitest';
import { faultsOf, only } from '../../responses/read';
import { sse, wire } from '../../responses/wire';

const typesOf = (input: string | object) => only(input).parts.map(({ type }) => type);

describe('Responses streams', () => {
  const { events } = wire('openai-responses', {
    text: ['a', 'b', 'c'],
    calls: [{ name: 'f', fragments: ['{"x":', '1}'] }],
  });
  const without = (type: RegExp) =>
    events
      .filter((event) => !type.test(`${event.type}`))
      .map((event, sequence_number) => ({ ...event, sequence_number }));
  let count = 0;

  test.each([
    [
      'new ids on every event',
      JSON.parse(JSON.stringify(events).replace(/"(msg|fc)_r1\d?"/g, () => `"id${count++}"`)),
      ['item-id-changed'],
    ],
    [
      'swapped deltas',
      [...events.slice(0, 2), events[3], events[2], ...events.slice(4)],
      ['events-irregular', 'snapshot-differs'],
    ],
    ['a delta before its item', [events[0], events[2], events[1], ...events.slice(3)], ['events-irregular']],
    [
      'a delta after the end',
      [...events.slice(0, 4), ...events.slice(5), events[4]],
      ['events-missing', 'events-irregular'],
    ],
    ['a lost delta', events.toSpliced(3, 1), ['events-missing']],
    ['no deltas', without(/delta/), []],
    ['no item events', without(/output_item/), []],
    ['only the final snapshot', without(/output_item|delta/), []],
    ['one index for all items', events.map((event) => ({ ...event, output_index: 0 })), []],
    ['no opening event', events.slice(1), ['head-missing']],
  ])('%s', (_, changed, faults) => {
    const response = only(sse(changed));
    expect(response).toMatchObject({
      content: 'abc',
      tool_calls: [{ id: 'call_0', function: { name: 'f', arguments: '{"x":1}' } }],
    });
    expect(faultsOf(response)).toEqual(faults);
  });
});

describe('Responses', () => {
  const body = (...output: object[]) => ({ id: 'resp_1', object: 'response', status: 'completed', output });

  test('a shell call is for the client unless the provider ran it', () => {
    const shell = { type: 'shell_call', call_id: 'a', action: { commands: ['ls'] } };
    expect(only(body(shell))).toMatchObject({
      tool_calls: [{ id: 'a', function: { name: 'shell', arguments: '{"commands":["ls"]}' } }],
      finish_reason: 'tool_calls',
    });
    expect(typesOf(body(shell, { type: 'shell_call_output', call_id: 'a' }))).toEqual([
      'provider_tool',
      'provider_tool',
    ]);
  });

  test('every item is a part, and goes back as it came', () => {
    const output = [
      { type: 'reasoning', id: 'rs', summary: [], encrypted_content: 'c2ln' },
      { type: 'web_search_call', id: 'ws' },
      { type: 'image_generation_call', id: 'ig', result: 'AAAA' },
      { type: 'hologram' },
      {
        type: 'message',
        id: 'm',
        role: 'assistant',
        phase: 'commentary',
        content: [
          { type: 'output_text', text: 'a', annotations: [{ type: 'url_citation', url: 'u' }] },
          { type: 'refusal', refusal: 'No.' },
        ],
      },
    ];
    expect(typesOf(body(...output))).toEqual([
      'reasoning',
      'provider_tool',
      'media',
      'unknown',
      'text',
      'citation',
      'refusal',
    ]);
    expect(only(body(...output))).toMatchObject({ content: 'a', provider_context: output });
  });
});
