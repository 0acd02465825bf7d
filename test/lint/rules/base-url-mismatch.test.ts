import { test } from 'vitest';
import { on } from '../inputs';
import { checkFaultyConfig, testRule } from '../rule-tester';

testRule('base-url-mismatch', {
  faulty: 'dialect: kimi\nmodel: kimi-k2.6\nbase_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
  clean: 'dialect: qwen\nmodel: kimi-k2.6\nbase_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
  severity: 'warning',
  pointer: '/dialect',
  message:
    'The base URL belongs to Alibaba Model Studio, which does not read the fields of the "kimi" dialect. Set `dialect` to "qwen".',
  fixes: {
    'Set `dialect` to "qwen"':
      'dialect: qwen\nmodel: kimi-k2.6\nbase_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
    'Set `base_url` to "https://api.moonshot.ai/v1"':
      'dialect: kimi\nmodel: kimi-k2.6\nbase_url: https://api.moonshot.ai/v1',
  },
});

test.each([
  [
    'deepseek qwen3.7-plus',
    { thinking: on, base_url: 'https://ws1.cn-beijing.maas.aliyuncs.com/v1' },
    'warning base-url-mismatch /dialect',
  ],
])('the config %s %j', checkFaultyConfig);
