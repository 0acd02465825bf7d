import type { Problem, Rule } from '../engine/rule';
import { changeAt } from '../fixes/intents';

export const rule: Rule = {
  code: 'reasoning-refused',
  description: 'The host refuses the very field that others demand on a replayed assistant message.',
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
      severity: 'error',
      message: `${dialect.name} refuses ${at.key} on a message. Remove it${fields.length > 1 ? ` from all ${fields.length} turns` : ''}.`,
      fact: 'refusedInReplay',
      fixes: [{ title: `Remove ${at.key} from every message`, changes: fields.map((field) => changeAt(call, field)) }],
    };
  },
};
