import { expect, test } from 'vitest';
import { buildRequest } from '../../../shared';
import { configOf } from '../../lint/inputs';
import { checkRequest } from '../../lint/rule-tester';

const hello = { role: 'user', content: 'Hi' };
const request = (parameters, messages = [hello], model = 'qwen-plus') => ({ model, input: { messages }, parameters });
const call = { role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'f' } }] };

test.each([
  ['dashscope', request({ enable_thinking: true, incremental_output: true, result_format: 'message', seed: 1 })],
  ['dashscope', { model: 'qwen-plus', input: { prompt: 'Hi' } }],
  // A header asks for the stream, so the body cannot show that it is missing.
  ['dashscope', request({ enable_thinking: true }, [hello], 'qwen3-32b')],
  [
    'dashscope',
    request({ enable_thinking: true, thinking_budget: 999_999 }),
    'error budget-out-of-range /parameters/thinking_budget',
  ],
  ['dashscope', request({}, [hello, call, hello]), 'error missing-tool-result /input/messages/1/tool_calls/0'],
  ['dashscope', { model: 'qwen-plus', messages: [hello] }, 'error missing-field /messages'],
  ['none', { ...request(), enable_thinking: true }, 'warning foreign-field /enable_thinking'],
])('a request to %s: %j', checkRequest);

test('a config maps to `parameters`, with incremental output only in a stream', () => {
  const bodyOf = (rest) => buildRequest(configOf('qwen qwen3.8-max dashscope', rest)).body;
  expect(bodyOf({ thinking: { effort: 'low' }, stream: true })).toEqual({
    model: 'qwen3.8-max',
    parameters: { reasoning_effort: 'low', result_format: 'message', incremental_output: true },
  });
  expect(bodyOf({ extra_fields: { parameters: { seed: 1 } } }).parameters).toEqual({
    result_format: 'message',
    seed: 1,
  });
});
