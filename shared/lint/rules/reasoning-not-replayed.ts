import { defineMessages } from '../../base/message';
import type { Turn } from '../../protocols/request-protocol';
import { consequenceOf } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { turnOff } from '../fixes/intents';

const messages = defineMessages('reasoning-not-replayed', {
  missing: 'This assistant turn is missing its reasoning, which {model} needs.',
  missingField: 'This assistant turn is missing `{field}`, which {model} needs.',
  more: { one: 'It is also missing in 1 later turn.', other: 'It is also missing in {count} later turns.' },
  degraded: 'The request succeeds, but the answer may be worse.',
  replay: 'Send the assistant message back exactly as you received it.',
});

export const rule: Rule = {
  code: 'reasoning-not-replayed',
  description:
    'In a tool loop, each assistant turn must be sent back with its reasoning. DeepSeek and Kimi reject a turn without it. MiniMax and GLM accept it, but the model loses its earlier reasoning.\nSend the `provider_context` of the normalized response as the turn.',
  exampleName: 'request.http',
  example: `POST https://api.deepseek.com/chat/completions

{ "model": "deepseek-v4-pro", "tools": [{ "type": "function", "function": { "name": "tides" } }], "messages": [
  { "role": "user", "content": "High tide?" },
  { "role": "assistant", "tool_calls": [{ "id": "c1", "function": { "name": "tides", "arguments": "{}" } }] },
  { "role": "tool", "tool_call_id": "c1", "content": "06:40" } ] }`,
  about: ['request'],
  check(call): Problem | undefined {
    const { replay, reasoningField } = call.capabilities;
    if (!replay || !call.thinks || (replay.followsTools && !call.hasTools)) return undefined;
    const lacksReasoning = ({ at, speaker, hasReasoning }: Turn): boolean =>
      speaker === 'assistant' && !(reasoningField ? at.get(reasoningField) : hasReasoning);
    const inScope = (replay.scope === 'current-loop' ? call.currentLoop : call.turns).filter(
      (turn) => lacksReasoning(turn) && turn.calls?.length,
    );
    const incomplete = inScope.length > 0 || !replay.followsTools ? inScope : call.turns.filter(lacksReasoning);
    if (!incomplete[0]) return undefined;
    const isRefused = replay.otherwise === 'refused' && inScope.length > 0;
    const refusal = isRefused ? 'refused' : 'possibly-refused';
    const outcome = replay.otherwise === 'degraded' ? 'ignored' : refusal;
    const model = call.modelName;
    return {
      at: incomplete[0].at,
      outcome,
      message: [
        reasoningField ? messages.missingField({ model, field: reasoningField }) : messages.missing({ model }),
        incomplete.length > 1 ? messages.more({ count: incomplete.length - 1 }) : undefined,
        outcome === 'ignored' ? messages.degraded() : consequenceOf(outcome),
        messages.replay(),
      ],
      basis: 'replay',
      fixes: [isRefused ? turnOff(call) : undefined],
    };
  },
};
