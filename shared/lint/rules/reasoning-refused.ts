import { defineMessages } from '../../base/message';
import { outcomes } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { changeAt } from '../fixes/intents';

const messages = defineMessages('reasoning-refused', {
  unsupported: '{host} does not support `{key}` on a message.',
  remove: { one: 'Remove it.', other: 'Remove it from all {count} messages.' },
  removeFix: 'Remove `{key}` from every message',
});

export const rule: Rule = {
  code: 'reasoning-refused',
  description: 'This host rejects the reasoning field on an assistant message, although other hosts require it.',
  exampleName: 'request.http',
  example: `POST https://api.cerebras.ai/v1/chat/completions

{ "model": "gpt-oss-120b", "messages": [{ "role": "assistant", "content": "06:40", "reasoning_content": "Look it up." }] }`,
  about: ['request'],
  check(call): Problem | undefined {
    const { refusedInReplay, dialect } = call.capabilities;
    const fields = refusedInReplay
      ? call.turns.flatMap(({ at }) => refusedInReplay.flatMap((key) => at.get(key) ?? []))
      : [];
    const [at] = fields;
    if (!at) return undefined;
    return {
      at,
      span: at.keySpan,
      outcome: 'refused',
      message: [
        messages.unsupported({ host: dialect.name, key: at.key }),
        outcomes.refused(),
        messages.remove({ count: fields.length }),
      ],
      basis: 'refusedInReplay',
      fixes: [{ title: messages.removeFix({ key: at.key }), changes: fields.map((field) => changeAt(call, field)) }],
    };
  },
};
