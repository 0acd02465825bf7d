import type { Turn } from '../../protocols/request-protocol';
import type { Problem, Rule } from '../engine/rule';
import { turnOff } from '../fixes/intents';

export const rule: Rule = {
  code: 'reasoning-not-replayed',
  description: `In a tool loop, the assistant’s turn must go back with its reasoning. DeepSeek and Kimi refuse a turn without it; MiniMax and GLM accept it and lose the thread.
The \`provider_context\` of a normalized response is the turn to send.`,
  exampleName: 'request.http',
  example: `POST https://api.deepseek.com/chat/completions

{ "model": "deepseek-flash", "tools": [{ "type": "function", "function": { "name": "tides" } }], "messages": [
  { "role": "user", "content": "High tide?" },
  { "role": "assistant", "tool_calls": [{ "id": "c1", "function": { "name": "tides", "arguments": "{}" } }] },
  { "role": "tool", "tool_call_id": "c1", "content": "06:40" } ] }`,
  about: ['request'],
  check(call): Problem | undefined {
    const { replay, reasoningField } = call.capabilities;
    if (!replay || !call.thinks || (replay.followsTools && !call.hasTools)) return undefined;
    const isBare = ({ at, speaker, hasReasoning }: Turn): boolean =>
      speaker === 'assistant' && !(reasoningField ? at.get(reasoningField) : hasReasoning);
    const inScope = (replay.scope === 'current-loop' ? call.currentLoop : call.turns).filter(
      (turn) => isBare(turn) && turn.calls?.length,
    );
    const bare = inScope.length > 0 || !replay.followsTools ? inScope : call.turns.filter(isBare);
    if (!bare[0]) return undefined;
    const isRefused = replay.otherwise === 'refused' && inScope.length > 0;
    const outcome =
      replay.otherwise === 'degraded'
        ? 'the model loses its train of thought'
        : `the request ${isRefused ? 'is' : 'may be'} refused`;
    const more = bare.length > 1 ? ` (as did ${bare.length - 1} more)` : '';
    return {
      at: bare[0].at,
      severity: isRefused ? 'error' : 'warning',
      message: `${call.name} needs its reasoning back${reasoningField ? ` in ${reasoningField}` : ''}, and this turn lost it${more}, so ${outcome}. Send the assistant message exactly as it came.`,
      fact: 'replay',
      fixes: [isRefused ? turnOff(call) : undefined],
    };
  },
};
