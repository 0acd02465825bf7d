import { formatNumber } from '../../base/format';
import type { Problem, Rule } from '../engine/rule';
import { setTo } from '../fixes/intents';

export const rule: Rule = {
  code: 'low-output-limit',
  description:
    'Thinking counts toward the output limit, and the vendor advises a higher one for tool loops. This is only advice.',
  example: 'dialect: kimi\nmodel: kimi-k2.6\nmax_tokens: 2000',
  about: ['max_tokens'],
  check(call): Problem | undefined {
    const advised = call.capabilities.advisedOutput;
    const output = call.get<number>('max_tokens');
    if (!advised || !output || output.value >= advised || call.thinks === false) return undefined;
    if (call.site.kind === 'request' && !call.hasTools) return undefined;
    return {
      at: output.at,
      severity: 'info',
      message: `${call.name} counts thinking toward ${output.at.key}, so a tool loop may be cut short. ${call.capabilities.dialect.name} advises ${formatNumber(advised)} or more.`,
      fixes: [setTo(output, advised)],
    };
  },
};
