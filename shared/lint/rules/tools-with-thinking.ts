import type { Message } from '../../base/message';
import { defineMessages } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { adaptersOf } from '../../catalog/matrix';
import type { AdapterId } from '../../protocols/registry';
import { PROTOCOLS } from '../../protocols/registry';
import { consequenceOf } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { turnOff } from '../fixes/intents';

const messages = defineMessages('tools-with-thinking', {
  unsupported: '{model} does not support function tools on {protocol} when thinking is enabled.',
  byDefault: 'Thinking is enabled by default.',
  useProtocol: 'Use the {protocol} API.',
  useProtocolOrDisable: 'Use the {protocol} API, or disable thinking.',
  useModel: 'Use another model.',
  useModelOrDisable: 'Use another model, or disable thinking.',
});

function remedyFor({ matrix, capabilities: { dialect, thinking }, site }: ResolvedCall): Message {
  const takesBoth = (adapter: AdapterId): boolean =>
    !matrix.resolve(dialect, adapter, site.model?.value)?.toolsExcludeThinking;
  const other = adaptersOf(dialect).find(takesBoth);
  const canDisable = thinking !== 'always';
  if (!other) return canDisable ? messages.useModelOrDisable() : messages.useModel();
  return (canDisable ? messages.useProtocolOrDisable : messages.useProtocol)({ protocol: PROTOCOLS[other].name });
}

export const rule: Rule = {
  code: 'tools-with-thinking',
  description:
    'This endpoint rejects function tools when thinking is enabled. Another API of the same vendor supports both.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/chat/completions

{ "model": "gpt-5.4", "reasoning_effort": "medium", "messages": [{ "role": "user", "content": "Hi" }],
  "tools": [{ "type": "function", "function": { "name": "tides" } }] }`,
  about: ['request', 'unknown-key'],
  check(call): Problem | undefined {
    const { toolsExcludeThinking, thinking } = call.capabilities;
    const tools = toolsExcludeThinking && call.thinks ? call.wireField('tools') : undefined;
    if (!tools?.items.some((tool) => call.protocol.isFunctionTool?.(tool))) return undefined;
    const effort = call.settings.fields.get('effort');
    if (effort && effort.value === undefined) return undefined;
    const outcome = effort || thinking === 'always' ? 'refused' : 'possibly-refused';
    return {
      at: effort?.at ?? tools,
      outcome,
      message: [
        messages.unsupported({ model: call.modelName, protocol: call.protocolName }),
        effort ? undefined : messages.byDefault(),
        consequenceOf(outcome),
        remedyFor(call),
      ],
      basis: 'toolsExcludeThinking',
      fixes: [turnOff(call)],
      suggestsModel: true,
    };
  },
};
