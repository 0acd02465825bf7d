import type { Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

export const rule: Rule = {
  code: 'base-url-mismatch',
  description:
    'The dialect says whose API serves the model, not who made it. Kimi on Alibaba takes Alibaba’s fields and ignores Kimi’s own.',
  example: 'dialect: kimi\nmodel: kimi-k2.6\nbase_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
  check(call): Problem | undefined {
    const { site, target, capabilities } = call;
    const at = site.dialect?.at;
    const actual = target.urlDialect;
    if (!at || !actual || actual === capabilities.dialect) return undefined;
    const { baseUrl } = capabilities.endpoint;
    return {
      at,
      severity: 'warning',
      message: `The base URL is ${actual.name}’s, which does not read the fields of the ${capabilities.dialect.id} dialect. Set dialect to ${actual.id}.`,
      fixes: [writeAt(call, at, actual.id), baseUrl && site.url?.at ? writeAt(call, site.url.at, baseUrl) : undefined],
    };
  },
};
