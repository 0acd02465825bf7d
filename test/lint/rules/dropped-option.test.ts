import { testRule } from '../rule-tester';

const file = (part: string) => `client = OpenAI(base_url="https://dashscope.aliyuncs.com/compatible-mode/v1")
client.chat.completions.create(model="qwen3.7-plus", ${part})`;

testRule('dropped-option', {
  filename: 'call.py',
  faulty: file('messages=messages, enable_thinking=False'),
  clean: file('messages=messages, extra_body={"enable_thinking": False}'),
  severity: 'error',
  pointer: '/enable_thinking',
  message:
    'The official Python SDK has no keyword argument `enable_thinking`, so the call raises a TypeError. Pass it in `extra_body`.',
  fixes: {
    'Move `enable_thinking` into `extra_body`': file('messages=messages, extra_body={"enable_thinking": False}'),
    'Remove `enable_thinking`': file('messages=messages'),
  },
});
