import { testRule } from '../rule-tester';

const request = (kind) => `url: https://dashscope.aliyuncs.com/api/v1/services/aigc/${kind}-generation/generation
body: { model: qwen3.8-max, input: { messages: [{ role: user, content: Hi }] } }`;

testRule('wrong-path', {
  faulty: request('text'),
  clean: request('multimodal'),
  severity: 'error',
  pointer: '/body/model',
  message:
    'qwen3.8-max is not available at the path `/services/aigc/text-generation/generation`, even for plain text. The request will be rejected. Send the request to `/services/aigc/multimodal-generation/generation`.',
  fixes: {},
});
