import type { ResolvedCall } from '../../calls/resolved-call';
import { endpointAt, PROTOCOLS } from '../../protocols/registry';
import { onAbsentKey } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { changeAt, startingOutput } from '../fixes/intents';

function missingOutputLimit(call: ResolvedCall): Problem[] {
  const { site, capabilities, settings } = call;
  const isMisnamed = settings.unknownKeys.some(({ at }) => /^max_?\w*tokens?$/i.test(at.key));
  // A body that is no whole call, such as one that only counts tokens, has no URL of this protocol.
  const isWholeCall =
    site.kind === 'request' && endpointAt(site.url?.value ?? '') !== undefined && !site.root.tree.fault;
  if (!capabilities.needsOutputLimit || !isWholeCall || !call.isAbsent('max_tokens') || isMisnamed) return [];
  const tokens = startingOutput(call);
  return [
    {
      ...onAbsentKey(call),
      severity: 'error',
      message: `${capabilities.dialect.name} needs max_tokens, so the request is refused. Add it.`,
      fixes: [{ title: `Set max_tokens to ${tokens}`, set: { max_tokens: tokens } }],
    },
  ];
}

function missingSwitch(call: ResolvedCall): Problem[] {
  const field = [call.get('budget'), call.get('summary')].find((each) => each?.binding.needs && !each.layer.bindings);
  if (!field || !call.isAbsent('mode') || field.at.tree.fault) return [];
  return [
    {
      at: field.at,
      severity: call.capabilities.refuses?.includes('unknown-field') ? 'error' : 'warning',
      message: `${field.at.key} needs ${field.binding.needs?.path.join('.')} beside it, or thinking is not turned on. Add it.`,
      fixes: [{ title: 'Turn thinking on', set: { [field.binding.setting]: field.value } }],
    },
  ];
}

function missingConversation(call: ResolvedCall): Problem[] {
  const { site, capabilities, protocol, settings } = call;
  const { key } = protocol.conversation;
  const isCertain = site.kind === 'request' && !site.isKnownByShape && capabilities.refuses?.includes('unknown-field');
  if (!isCertain || call.wireField(key)) return [];
  const others = Object.values(PROTOCOLS).map(({ request: { conversation } }) => conversation.key);
  return settings.unknownKeys
    .filter(({ at, keys }) => keys.key === '' && others.includes(at.key))
    .map(
      ({ at }): Problem => ({
        at,
        span: at.keySpan,
        severity: 'error',
        message: `${call.protocolName} takes the conversation in ${key}, not in ${at.key}, so the request is refused. Rename it.`,
        fixes: [{ title: `Rename to ${key}`, changes: [changeAt(call, at, { rename: key })] }],
      }),
    );
}

export const rule: Rule = {
  code: 'missing-field',
  description: 'The request lacks a field that the vendor demands.',
  exampleName: 'request.http',
  example: 'POST https://api.anthropic.com/v1/messages\n\n{ "model": "claude-opus-5", "messages": [] }',
  about: ['request', 'budget', 'summary'],
  check: (call) => [...missingConversation(call), ...missingOutputLimit(call), ...missingSwitch(call)],
};
