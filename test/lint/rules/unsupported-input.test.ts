import { testRule } from '../rule-tester';

const file = (model: string) => `POST https://api.z.ai/api/paas/v4/chat/completions

{ "model": "${model}", "messages": [{ "role": "user", "content": [{ "type": "image_url", "image_url": { "url": "https://example.com/a.png" } }] }] }`;

testRule('unsupported-input', {
  filename: 'request.http',
  faulty: file('glm-5.1'),
  clean: file('glm-5v-turbo'),
  severity: 'error',
  pointer: '/messages/0/content/0',
  message:
    'glm-5.1 only supports text input. The request will be rejected. Remove this part, or use a model that supports it.',
  fixes: {},
});
