import { figure } from '../../base/format';
import type { Problem, Rule } from '../engine/rule';
import { setTo } from '../fixes/intents';

export const rule: Rule = {
  code: 'low-output-limit',
  description:
    'Thinking counts toward the output limit, and the vendor advises a higher one for tool loops. This is only advice.',
  example: 'dialect: kimi\nmodel: kimi-k2.6\nmax_tokens: 2000',
  about: ['max_tokens'],
  check(intent): Problem | undefined {
    const advised = intent.capabilities.advisedOutput;
    const output = intent.get<number>('max_tokens');
    if (!advised || !output || output.value >= advised || intent.thinks === false) return undefined;
    if (intent.subject.kind === 'request' && !intent.hasTools) return undefined;
    return {
      at: output.at,
      severity: 'info',
      message: `${intent.name} counts thinking toward ${output.at.key}, so a tool loop may be cut short. ${intent.capabilities.dialect.name} advises ${figure(advised)} or more.`,
      remedies: [setTo(output, advised)],
    };
  },
};
