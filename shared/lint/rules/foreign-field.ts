import { closestName, didYouMean, foldCase, type Suggestion } from '../../base/did-you-mean';
import type { KeyTree } from '../../calls/key-tree';
import { type OtherDialectField, readAsMisplaced, readAsOtherDialect, settingsUnder } from '../../calls/other-dialects';
import type { Mismatch } from '../../calls/read-settings';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { NodePath } from '../../syntax/node-path';
import { translateSetting } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { removeKey, renameKey } from '../fixes/intents';

// Short names lie too close together: top_k is no slip for top_p.
const SHORTEST_TYPO = 8;

const pathOf = ({ at, layer }: Mismatch): string[] => at.pathFrom(layer.base.get(...layer.path) as NodePath);

function isHostsOwn({ protocol, capabilities }: ResolvedCall, { at, keys }: Mismatch): boolean {
  const own = ['model', protocol.conversation.key, ...protocol.fields, ...(capabilities.ownFields ?? [])];
  return keys.key === '' && own.includes(at.key);
}

function typoIn({ at, keys }: Mismatch): Suggestion | undefined {
  const siblings = [...keys.children.keys()];
  const canTell = at.key.length >= SHORTEST_TYPO || siblings.some((key) => foldCase(key) === foldCase(at.key));
  const near = canTell ? closestName(at.key, siblings) : undefined;
  return near?.isPlainTypo ? near : undefined;
}

function meaningOf(
  { matrix, capabilities, protocol }: ResolvedCall,
  unknownKey: Mismatch,
): OtherDialectField | undefined {
  const foreign = readAsOtherDialect(matrix, pathOf(unknownKey), unknownKey.at);
  // A host that we cannot name may speak any dialect.
  if (capabilities.dialect === matrix.generic)
    return protocol.hasOneLimitName && foreign?.requested.max_tokens !== undefined ? foreign : undefined;
  // One that serves any model may hand a field on to it.
  return (
    foreign ?? (capabilities.dialect.servesAnyModel ? undefined : readAsMisplaced(matrix, capabilities, unknownKey.at))
  );
}

function hostOf({ capabilities, matrix, name, protocolName }: ResolvedCall): string {
  if (capabilities.family) return name;
  return capabilities.dialect === matrix.generic ? protocolName : capabilities.dialect.name;
}

function unread(call: ResolvedCall, unknownKey: Mismatch, origin: string, advice: string): Problem {
  // A key among another tool's own options never reaches the host.
  const isToolsOwn = unknownKey.layer.bindings !== undefined;
  const isRefused = !isToolsOwn && call.capabilities.refuses?.includes('unknown-field') === true;
  const outcome = isRefused ? 'the request is refused' : 'it has no effect';
  return {
    at: unknownKey.at,
    span: unknownKey.at.keySpan,
    severity: isRefused ? 'error' : 'warning',
    message: `${isToolsOwn ? 'The tool' : hostOf(call)} does not read ${pathOf(unknownKey).join('.')}${origin}, so ${outcome}.${advice}`,
    fact: 'refuses',
  };
}

function misspelled(call: ResolvedCall, unknownKey: Mismatch, typo: Suggestion): Problem {
  const { at, keys } = unknownKey;
  return {
    ...unread(call, unknownKey, '', didYouMean(typo)),
    requested: settingsUnder(keys.children.get(typo.name) as KeyTree, at),
    fixes: [renameKey(call, at, typo, false), removeKey(call, at)],
  };
}

function inOtherSpelling(
  call: ResolvedCall,
  unknownKey: Mismatch,
  { owner, requested, bindings }: OtherDialectField,
): Problem {
  const { capabilities } = call;
  const own = capabilities.bindings.find(
    ({ setting, isFallback }) => !isFallback && bindings.some((binding) => binding.setting === setting),
  );
  const origin = owner === capabilities.adapter ? '' : `, which is ${owner}’s spelling`;
  return {
    ...unread(call, unknownKey, origin, own ? ` Use ${own.path.join('.')}.` : ' Remove it.'),
    requested,
    fixes: [translateSetting(call, unknownKey.at, requested), removeKey(call, unknownKey.at)],
  };
}

function problemWith(call: ResolvedCall, unknownKey: Mismatch): Problem | undefined {
  if (unknownKey.layer.isProviderConfig || isHostsOwn(call, unknownKey)) return undefined;
  const typo = typoIn(unknownKey);
  if (typo) return misspelled(call, unknownKey, typo);
  const meaning = unknownKey.layer.bindings ? undefined : meaningOf(call, unknownKey);
  return meaning && inOtherSpelling(call, unknownKey, meaning);
}

export const rule: Rule = {
  code: 'foreign-field',
  description: `A field is another dialect’s switch, another protocol’s name for the output limit, at the wrong depth, or a misspelling.
Most vendors ignore it without a word. On a host that we cannot name, other dialects’ fields are left alone.`,
  example: 'dialect: deepseek\nmodel: deepseek-flash\nextra_fields: { enable_thinking: false }',
  about: ['stray'],
  check: (call) => call.settings.unknownKeys.flatMap((unknownKey) => problemWith(call, unknownKey) ?? []),
};
