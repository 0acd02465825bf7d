import { defineMessages } from '../../base/message';
import type { Problem, Rule } from '../engine/rule';
import { setTo } from '../fixes/intents';

const messages = defineMessages('low-output-limit', {
  low: '{model} counts thinking toward `{key}`, so responses in a tool loop may be truncated. {host} recommends {advised} or more.',
});

export const rule: Rule = {
  code: 'low-output-limit',
  description:
    'Thinking counts toward the output limit, and the vendor recommends a higher limit for tool loops. This is only advice.',
  example: 'dialect: kimi\nmodel: kimi-k2.6\nmax_tokens: 2000',
  about: ['max_tokens'],
  check(call): Problem | undefined {
    const advised = call.capabilities.advisedOutput;
    const output = call.get<number>('max_tokens');
    if (!advised || !output || output.value >= advised || call.thinks === false) return undefined;
    if (!call.mayHaveTools) return undefined;
    return {
      at: output.at,
      outcome: 'harmless',
      message: [messages.low({ model: call.modelName, key: output.at.key, host: call.hostName, advised })],
      fixes: [setTo(output, advised)],
    };
  },
};
