import { expect, test } from 'vitest';
import { buildRequest } from '../../../shared';
import { configOf } from '../../lint/inputs';
import { checkRequest } from '../../lint/rule-tester';

const request = (rest) => ({ model: 'gemini-3.8-flash', input: 'Hi', ...rest });
const result = [{ type: 'function_result', call_id: 'a', result: 'done' }];
const valid = request({ generation_config: { thinking_level: 'low', max_output_tokens: 100, seed: 1 } });

test.each([
  ['interactions', valid],
  ['none', valid],
  ['interactions', { agent: 'deep-research', input: 'Hi', background: true }],
  ['interactions', request({ input: result, previous_interaction_id: 'v1_a' })],
  ['interactions', request({ input: result }), 'error missing-tool-call /input/0'],
  ['interactions', request({ max_output_tokens: 100 }), 'warning foreign-field /max_output_tokens'],
  [
    'interactions',
    request({ generation_config: { thinking_level: 'minimal' } }),
    'error unsupported-effort /generation_config/thinking_level',
  ],
])('a request to %s: %j', checkRequest);

test('a config maps to `generation_config`', () => {
  const rest = { thinking: { effort: 'low', expose_summary: true }, tool_choice: 'required', stream: true };
  expect(buildRequest(configOf('google gemini-4-neon gemini-interactions', rest)).body).toEqual({
    model: 'gemini-4-neon',
    stream: true,
    generation_config: { thinking_level: 'low', thinking_summaries: 'auto', tool_choice: 'any' },
  });
});
