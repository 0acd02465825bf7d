import { defineMessages } from '../../base/message';
import type { Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

const messages = defineMessages('base-url-mismatch', {
  mismatch:
    'The base URL belongs to {host}, which does not read the fields of the "{dialect}" dialect. Set `dialect` to "{expected}".',
});

export const rule: Rule = {
  code: 'base-url-mismatch',
  description:
    'The base URL belongs to another dialect. The dialect names the provider that serves the model, not the company that made it. For example, Kimi on Alibaba uses Alibaba’s fields and ignores Kimi’s.',
  example: 'dialect: kimi\nmodel: kimi-k2.6\nbase_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
  about: ['url'],
  check(call): Problem | undefined {
    const { site, target, capabilities } = call;
    const at = site.dialect?.at;
    const actual = target.urlDialect;
    if (!at || !actual || actual === capabilities.dialect) return undefined;
    const { baseUrl } = capabilities.endpoint;
    return {
      at,
      outcome: 'ignored',
      message: [messages.mismatch({ host: actual.name, dialect: capabilities.dialect.id, expected: actual.id })],
      fixes: [writeAt(call, at, actual.id), baseUrl && site.url?.at ? writeAt(call, site.url.at, baseUrl) : undefined],
    };
  },
};
