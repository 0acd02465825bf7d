import { describe, expect, test } from 'vitest';
import { meaningOf, only } from '../../responses/read';
import { sse, wire } from '../../responses/wire';

const typesOf = (input: string | object) => only(input).parts.map(({ type }) => type);
const SCRIPT = { reasoning: ['Hm.'], text: ['On ', 'it.'], calls: [{ name: 'f', fragments: ['{"a_b":', '1}'] }] };

describe('Anthropic Messages', () => {
  test("a provider's tool, redacted thinking and an unknown block go back whole", () => {
    const [start] = wire('anthropic-messages', {}).events;
    const stream = sse([
      start,
      { type: 'content_block_start', index: 0, content_block: { type: 'redacted_thinking', data: 'c2ln' } },
      {
        type: 'content_block_start',
        index: 1,
        content_block: { type: 'server_tool_use', id: 's', name: 'web_search', input: {} },
      },
      { type: 'content_block_delta', index: 1, delta: { type: 'input_json_delta', partial_json: '{"q":"x"}' } },
      { type: 'content_block_start', index: 2, content_block: { type: 'hologram', size: 3 } },
      { type: 'message_delta', delta: { stop_reason: 'pause_turn' } },
    ]);
    expect(typesOf(stream)).toEqual(['reasoning', 'provider_tool', 'unknown']);
    expect(only(stream)).toMatchObject({
      finish_reason: 'other',
      tool_calls: [],
      findings: [{ code: 'turn-paused' }],
      provider_context: { content: [{ data: 'c2ln' }, { input: { q: 'x' } }, { size: 3 }] },
    });
  });

  test("the events that the SDK's helper adds are passed over", () => {
    const { events, body, stream } = wire('anthropic-messages', SCRIPT);
    const withHelpers = events.flatMap((event) =>
      event.type === 'message_stop'
        ? [{ ...event, message: body }]
        : event.type === 'content_block_delta'
          ? [event, { type: 'text', text: 'x', snapshot: '{"error":"x"}' }]
          : [event],
    );
    expect(meaningOf(only(sse(withHelpers)))).toEqual(meaningOf(only(stream)));
  });
});
