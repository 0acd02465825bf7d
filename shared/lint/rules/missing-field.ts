import type { Intent } from '../../calls/resolved-call';
import { endpointAt, PROTOCOLS } from '../../protocols/registry';
import { onAbsentKey } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { changeAt, startingOutput } from '../fixes/intents';

function missingOutputLimit(intent: Intent): Problem[] {
  const { subject, capabilities, reading } = intent;
  const isMisnamed = reading.strays.some(({ at }) => /^max_?\w*tokens?$/i.test(at.key));
  // A body that is no whole call, such as one that only counts tokens, has no URL of this protocol.
  const isWholeCall =
    subject.kind === 'request' && endpointAt(subject.url?.value ?? '') !== undefined && !subject.root.tree.fault;
  if (!capabilities.needsOutputLimit || !isWholeCall || !intent.isAbsent('max_tokens') || isMisnamed) return [];
  const tokens = startingOutput(intent);
  return [
    {
      ...onAbsentKey(intent),
      severity: 'error',
      message: `${capabilities.dialect.name} needs max_tokens, so the request is refused. Add it.`,
      remedies: [{ title: `Set max_tokens to ${tokens}`, set: { max_tokens: tokens } }],
    },
  ];
}

function missingSwitch(intent: Intent): Problem[] {
  const field = [intent.get('budget'), intent.get('summary')].find(
    (each) => each?.binding.needs && !each.layer.bindings,
  );
  if (!field || !intent.isAbsent('mode') || field.at.tree.fault) return [];
  return [
    {
      at: field.at,
      severity: intent.capabilities.refuses?.includes('unknown-field') ? 'error' : 'warning',
      message: `${field.at.key} needs ${field.binding.needs?.path.join('.')} beside it, or thinking is not turned on. Add it.`,
      remedies: [{ title: 'Turn thinking on', set: { [field.binding.setting]: field.value } }],
    },
  ];
}

function missingConversation(intent: Intent): Problem[] {
  const { subject, capabilities, protocol, reading } = intent;
  const { key } = protocol.conversation;
  const isCertain =
    subject.kind === 'request' && !subject.isKnownByShape && capabilities.refuses?.includes('unknown-field');
  if (!isCertain || intent.wireField(key)) return [];
  const others = Object.values(PROTOCOLS).map(({ conversation }) => conversation.key);
  return reading.strays
    .filter(({ at, keys }) => keys.key === '' && others.includes(at.key))
    .map(
      ({ at }): Problem => ({
        at,
        span: at.keySpan,
        severity: 'error',
        message: `${protocol.name} takes the conversation in ${key}, not in ${at.key}, so the request is refused. Rename it.`,
        remedies: [{ title: `Rename to ${key}`, changes: [changeAt(intent, at, { rename: key })] }],
      }),
    );
}

export const rule: Rule = {
  code: 'missing-field',
  description: 'The request lacks a field that the vendor demands.',
  exampleName: 'request.http',
  example: 'POST https://api.anthropic.com/v1/messages\n\n{ "model": "claude-opus-5", "messages": [] }',
  about: ['request', 'budget', 'summary'],
  check: (intent) => [...missingConversation(intent), ...missingOutputLimit(intent), ...missingSwitch(intent)],
};
