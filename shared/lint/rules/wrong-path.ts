import { defineMessages } from '../../base/message';
import { outcomes } from '../checks/messages';
import { locationOf } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';

const messages = defineMessages('wrong-path', {
  notServed: '{model} is not available at the path `{path}`, even for plain text.',
  usePath: 'Send the request to `{path}`.',
});

export const rule: Rule = {
  code: 'wrong-path',
  description:
    'The host serves this model at another path of the same protocol. DashScope then answers "url error, please check url".',
  example: `url: https://dashscope.aliyuncs.com/api/v1/services/aigc/text-generation/generation
body: { model: qwen3.8-max, input: { messages: [{ role: user, content: Hi }] } }`,
  about: ['request'],
  check(call): Problem | undefined {
    const { site, protocol, capabilities } = call;
    const { otherPath } = capabilities.endpoint;
    const model = site.model?.value ?? '';
    if (!otherPath?.ids.includes(model)) return undefined;
    const path = protocol.pathFor(model, false);
    if (!site.url?.value?.includes(path)) return undefined;
    return {
      ...locationOf(call, site.model),
      outcome: 'refused',
      message: [messages.notServed({ model, path }), outcomes.refused(), messages.usePath({ path: otherPath.path })],
    };
  },
};
