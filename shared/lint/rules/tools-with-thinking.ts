import type { ResolvedCall } from '../../calls/resolved-call';
import { adaptersOf } from '../../catalog/matrix';
import type { AdapterId } from '../../protocols/registry';
import { PROTOCOLS } from '../../protocols/registry';
import type { Problem, Rule } from '../engine/rule';
import { turnOff } from '../fixes/intents';

function otherProtocol({ matrix, capabilities: { dialect }, site }: ResolvedCall): string {
  const takesBoth = (adapter: AdapterId): boolean =>
    !matrix.resolve(dialect, adapter, site.model?.value)?.toolsExcludeThinking;
  const other = adaptersOf(dialect).find(takesBoth);
  return other ? `the ${PROTOCOLS[other].name} API` : 'another model';
}

export const rule: Rule = {
  code: 'tools-with-thinking',
  description:
    'This endpoint refuses function tools while the model thinks. Another protocol of the same vendor takes both.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/chat/completions

{ "model": "gpt-5.4", "reasoning_effort": "medium", "messages": [],
  "tools": [{ "type": "function", "function": { "name": "tides" } }] }`,
  about: ['request', 'stray'],
  check(call): Problem | undefined {
    const { toolsExcludeThinking, thinking } = call.capabilities;
    const tools = toolsExcludeThinking && call.thinks ? call.wireField('tools') : undefined;
    if (!tools?.items.some((tool) => call.protocol.isFunctionTool?.(tool))) return undefined;
    const effort = call.settings.fields.get('effort');
    if (effort && effort.value === undefined) return undefined;
    const isCertain = effort !== undefined || thinking === 'always';
    return {
      at: effort?.at ?? tools,
      severity: isCertain ? 'error' : 'warning',
      message: `${call.name} takes no function tools on ${call.protocolName} while it thinks${effort ? '' : ', as it does by default'}, so the request ${isCertain ? 'is' : 'may be'} refused. Use ${otherProtocol(call)}${thinking === 'always' ? '' : ', or turn thinking off'}.`,
      fact: 'toolsExcludeThinking',
      fixes: [turnOff(call)],
      suggestsModel: true,
    };
  },
};
