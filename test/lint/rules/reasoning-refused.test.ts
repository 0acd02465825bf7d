import { testRule } from '../rule-tester';

const file = (part: string) => `POST https://api.cerebras.ai/v1/chat/completions

{ "model": "gpt-oss-120b", "messages": [{ "role": "assistant", ${part} }] }`;

testRule('reasoning-refused', {
  filename: 'request.http',
  faulty: file('"content": "06:40", "reasoning_content": "Look it up."'),
  clean: file('"content": "06:40", "reasoning": "Look it up."'),
  severity: 'error',
  pointer: '/messages/0/reasoning_content',
  message:
    'Cerebras does not support `reasoning_content` on a message. The request will be rejected. Remove it from every message.',
  fixes: {
    'Remove `reasoning_content` from every message': file('"content": "06:40"'),
  },
});
