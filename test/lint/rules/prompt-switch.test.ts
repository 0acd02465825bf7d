import { testRule } from '../rule-tester';

const file = (part: string) => `POST https://dashscope.aliyuncs.com/compatible-mode/v1/chat/completions

{ "model": "qwen3-32b", "enable_thinking": false, "messages": [{ "role": "user", ${part} }] }`;

testRule('prompt-switch', {
  filename: 'request.http',
  faulty: file('"content": "High tide? /think"'),
  clean: file('"content": "High tide? /no_think"'),
  severity: 'info',
  pointer: '/messages/0/content',
  message:
    'The prompt contains `/think`, but thinking is disabled, so qwen3-32b ignores it. Control thinking with the request’s field only.',
  fixes: {},
});
