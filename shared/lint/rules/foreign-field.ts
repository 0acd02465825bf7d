import { closestName, didYouMean, foldCase, type Suggestion } from '../../base/did-you-mean';
import type { Message } from '../../base/message';
import { defineMessages } from '../../base/message';
import type { KeyTree } from '../../calls/key-tree';
import { type OtherDialectField, readAsMisplaced, readAsOtherDialect, settingsUnder } from '../../calls/other-dialects';
import type { UnreadEntry } from '../../calls/read-settings';
import type { ResolvedCall } from '../../calls/resolved-call';
import { isSentAsWritten, isTopLevel, unknownFieldsOf } from '../../calls/unread-entries';
import type { Binding } from '../../protocols/binding';
import type { NodePath } from '../../syntax/node-path';
import { consequenceOf, remedies } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { removeKey, renameKey } from '../fixes/intents';
import { fieldsFor, translateSetting } from '../fixes/translate';

const messages = defineMessages('foreign-field', {
  unsupported: '{host} does not support the field `{field}`.',
  otherDialect: '{host} does not support the field `{field}`, which belongs to "{owner}".',
  unknownToTool: 'The tool that reads this file has no option `{field}`.',
});

// Short names are too similar: `top_k` is not a typo of `top_p`.
const SHORTEST_TYPO = 8;

const pathOf = ({ at, layer }: UnreadEntry): string[] => at.pathFrom(layer.base.get(...layer.path) as NodePath);

function isHostsOwn({ protocol, capabilities }: ResolvedCall, unknownKey: UnreadEntry): boolean {
  const own = ['model', protocol.conversation.key, ...protocol.fields, ...(capabilities.ownFields ?? [])];
  return isTopLevel(unknownKey) && own.includes(unknownKey.at.key);
}

function typoIn({ at, keys }: UnreadEntry): Suggestion | undefined {
  const siblings = [...keys.children.keys()];
  const canTell = at.key.length >= SHORTEST_TYPO || siblings.some((key) => foldCase(key) === foldCase(at.key));
  const near = canTell ? closestName(at.key, siblings) : undefined;
  return near?.isPlainTypo ? near : undefined;
}

function meaningOf(
  { matrix, capabilities, protocol }: ResolvedCall,
  unknownKey: UnreadEntry,
): OtherDialectField | undefined {
  const foreign = readAsOtherDialect(matrix, pathOf(unknownKey), unknownKey.at);
  // An unknown host may use any dialect.
  if (
    capabilities.dialect === matrix.generic ||
    (capabilities.endpoint.hasOtherFields && !capabilities.family?.resoldFrom)
  )
    return protocol.hasOneLimitName && foreign?.requested.max_tokens !== undefined ? foreign : undefined;
  // A host that serves any model may pass a field on to the model.
  return (
    foreign ?? (capabilities.dialect.servesAnyModel ? undefined : readAsMisplaced(matrix, capabilities, unknownKey.at))
  );
}

/** `owner` is the dialect or the adapter that the field belongs to. */
function describeField(call: ResolvedCall, unknownKey: UnreadEntry, owner: string | undefined): Message {
  const field = pathOf(unknownKey).join('.');
  if (!isSentAsWritten(unknownKey)) return messages.unknownToTool({ field });
  const { family, adapter } = call.capabilities;
  const host = family ? call.modelName : call.hostName;
  return owner && owner !== adapter
    ? messages.otherDialect({ host, field, owner })
    : messages.unsupported({ host, field });
}

function unread(call: ResolvedCall, unknownKey: UnreadEntry, remedy: Message | undefined, owner?: string): Problem {
  const isRefused = isSentAsWritten(unknownKey) && call.capabilities.refuses?.includes('unknown-field');
  const outcome = isRefused ? 'refused' : 'ignored';
  return {
    at: unknownKey.at,
    span: unknownKey.at.keySpan,
    outcome,
    message: [describeField(call, unknownKey, owner), consequenceOf(outcome), remedy],
    basis: 'refuses',
  };
}

function misspelled(call: ResolvedCall, unknownKey: UnreadEntry, typo: Suggestion): Problem {
  const { at, keys } = unknownKey;
  return {
    ...unread(call, unknownKey, didYouMean(typo)),
    requested: settingsUnder(keys.children.get(typo.name) as KeyTree, at),
    fixes: [renameKey(call, at, typo, false), removeKey(call, at)],
  };
}

/** For a value that is not known until run time: this host's fields for the same settings. */
function fieldsLike({ capabilities }: ResolvedCall, bindings: OtherDialectField['bindings']): string[] {
  const isSupported = ({ setting, isFallback }: Binding): boolean =>
    !isFallback &&
    !(setting === 'budget' && capabilities.budget === false) &&
    !(setting === 'mode' && capabilities.thinking === 'always');
  return capabilities.bindings
    .filter((own) => isSupported(own) && bindings.some(({ setting }) => setting === own.setting))
    .map(({ path }) => path.join('.'));
}

function fromOtherDialect(
  call: ResolvedCall,
  unknownKey: UnreadEntry,
  { owner, requested, bindings }: OtherDialectField,
): Problem {
  const [field] = Object.keys(requested).length > 0 ? fieldsFor(call, requested) : fieldsLike(call, bindings);
  const remedy = field ? remedies.useField({ field }) : remedies.remove({ key: unknownKey.at.key });
  return {
    ...unread(call, unknownKey, remedy, owner),
    requested,
    fixes: [translateSetting(call, unknownKey.at, requested), removeKey(call, unknownKey.at)],
  };
}

function problemWith(call: ResolvedCall, unknownKey: UnreadEntry): Problem | undefined {
  if (isHostsOwn(call, unknownKey)) return undefined;
  const typo = typoIn(unknownKey);
  if (typo) return misspelled(call, unknownKey, typo);
  const meaning = isSentAsWritten(unknownKey) ? meaningOf(call, unknownKey) : undefined;
  return meaning && fromOtherDialect(call, unknownKey, meaning);
}

export const rule: Rule = {
  code: 'foreign-field',
  description:
    'The vendor does not read this field. It belongs to another dialect or protocol, is nested at the wrong depth, or is misspelled.\nMost vendors ignore such a field silently. On an unknown host, the fields of other dialects are not reported.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nextra_fields: { enable_thinking: false }',
  about: ['unknown-key'],
  check: (call) => unknownFieldsOf(call).flatMap((unknownKey) => problemWith(call, unknownKey) ?? []),
};
