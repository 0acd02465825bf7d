import { closestName, didYouMean, type Suggestion } from '../../base/did-you-mean';
import { quote } from '../../base/format';
import type { Message } from '../../base/message';
import { anyOf, defineMessages } from '../../base/message';
import { allowedValuesOf } from '../../calls/codec';
import type { Outcome } from '../../calls/outcome';
import type { UnreadEntry } from '../../calls/read-settings';
import type { ResolvedCall } from '../../calls/resolved-call';
import { schemaOf } from '../../calls/settings';
import { holdsOnlyStrings } from '../../calls/string-maps';
import { toolChoiceKind } from '../../calls/tool-choice';
import type { WrongType } from '../../calls/unread-entries';
import { invalidValuesOf, wrongTypesOf } from '../../calls/unread-entries';
import type { Binding } from '../../protocols/binding';
import type { NodePath } from '../../syntax/node-path';
import type { Scalar } from '../../syntax/tree';
import { consequenceOf, remedies } from '../checks/messages';
import type { FixIntent, Problem, Rule } from '../engine/rule';
import { removeKey, turnOff, turnOn, writeAt } from '../fixes/intents';

const messages = defineMessages('invalid-value', {
  invalid: 'Invalid value {value} for `{key}`.',
  wrongType: 'Invalid type for `{key}`.',
  string: 'Use a string.',
  number: 'Use a number.',
  integer: 'Use a whole number.',
  positive: 'Use a positive whole number.',
  boolean: 'Use true or false.',
  object: 'Use an object.',
  translateFix: 'Rewrite `{key}` for this protocol',
});

const FLAGS = new Map([true, false].map((flag) => [String(flag), flag]));
const MODE_WORDS = new Map<Scalar | undefined, string>([
  ...[true, 'true', 'on', 'enabled', 'adaptive'].map((word) => [word, 'enabled'] as const),
  ...[false, 'false', 'off', 'none', 'disabled'].map((word) => [word, 'disabled'] as const),
]);

const describeValue = (at: NodePath): Message =>
  messages.invalid({ key: at.key, value: quote(at.isList ? [] : (at.scalar ?? {})) });

/** The type that the key needs, or else its values. */
function expectationOf({ keys }: UnreadEntry, outcome: Outcome): Message {
  if (keys.own.every(({ otherValues }) => otherValues === 'objects')) return messages.object();
  const types = keys.own
    .filter((binding) => !binding.values && !schemaOf(binding).enum)
    .map(schemaOf)
    .map(({ type, minimum }) => (minimum && outcome === 'unmappable' ? 'positive' : type));
  const listed = new Set(allowedValuesOf(keys.own).map((value) => JSON.stringify(value)));
  // `expose_summary` lists only true, as false is its default.
  if (listed.has('true')) listed.add('false');
  return types[0] ? messages[types[0]]() : remedies.useValue({ values: anyOf([...listed]) });
}

/** `"0.7"` for 0.7, or `"false"` for false. */
function unquoted({ at, keys }: UnreadEntry): Scalar | undefined {
  const text = at.text?.trim().toLowerCase() ?? '';
  const value = /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : FLAGS.get(text);
  const fits = (binding: Binding): boolean => {
    if (binding.values)
      return typeof value === 'boolean' && Object.values(binding.values).some((each) => typeof each === 'boolean');
    const { type } = schemaOf(binding);
    return type === 'integer' ? Number.isInteger(value) && Number(value) > 0 : type === typeof value;
  };
  return keys.own.some(fits) ? value : undefined;
}

/** A ConfigMap has no other way to write `max_tokens: "4096"`. */
const isInStringMap = (invalid: UnreadEntry): boolean =>
  holdsOnlyStrings(invalid.at.parent ?? invalid.at) && unquoted(invalid) !== undefined;

/** Another dialect's word for the mode, as in `mode: on`, or a flag in place of an object, as in `thinking: false`. */
function meantMode(call: ResolvedCall, { at, keys }: UnreadEntry): FixIntent | undefined {
  const mode = MODE_WORDS.get(at.scalar);
  const isAboutThinking = keys.all.some(
    ({ setting }) => setting === 'mode' || (setting === 'effort' && mode === 'disabled'),
  );
  if (!mode || !isAboutThinking) return undefined;
  return mode === 'enabled' ? turnOn(call) : turnOff(call);
}

/** Another protocol's tool choice, such as `"required"` where `{ type: "any" }` is needed. */
function meantToolChoice({ at, keys }: UnreadEntry): FixIntent | undefined {
  const kind = keys.own[0]?.setting === 'tool_choice' ? toolChoiceKind(at) : undefined;
  return kind && kind !== 'named'
    ? { title: messages.translateFix({ key: at.key }), set: { tool_choice: kind } }
    : undefined;
}

function isSurelyRefused({ capabilities }: ResolvedCall, invalid: UnreadEntry): boolean {
  const { at, keys } = invalid;
  const isRightType = allowedValuesOf(keys.own).some((value) => typeof value === typeof at.scalar);
  if (capabilities.endpoint.unconfirmed) return false;
  if (isRightType && keys.own.some(({ otherValues }) => otherValues === 'doubtful')) return false;
  // A host that serves any model may take more than its protocol lists, or convert what it is given.
  return !capabilities.dialect.servesAnyModel || (!isRightType && unquoted(invalid) === undefined);
}

function fixesOf(
  call: ResolvedCall,
  invalid: UnreadEntry,
  near: Suggestion | undefined,
  outcome: Outcome,
): (FixIntent | undefined)[] {
  const { at, keys } = invalid;
  // An unmappable value was never sent, so correcting it cannot change what the vendor does.
  const isUnsent = outcome === 'unmappable';
  const converted = unquoted(invalid);
  // "unabled" is one letter from "enabled", but may mean the opposite.
  const isTypo = near?.isPlainTypo && near.name[0] === at.text?.[0]?.toLowerCase();
  const isOffered = (value: Scalar): boolean =>
    keys.own[0]?.setting !== 'effort' || (call.capabilities.efforts?.some((effort) => effort === value) ?? true);
  const choices = isUnsent && !isTypo && !MODE_WORDS.has(at.scalar) ? allowedValuesOf(keys.own) : [];
  return [
    near && writeAt(call, at, near.name, isTypo && isUnsent),
    converted === undefined ? meantMode(call, invalid) : writeAt(call, at, converted, isUnsent),
    meantToolChoice(invalid),
    ...choices.filter(isOffered).map((value) => writeAt(call, at, value)),
    removeKey(call, at),
  ];
}

function problemWith(call: ResolvedCall, invalid: UnreadEntry, usualOutcome: Outcome): Problem {
  const { at, keys } = invalid;
  const words = allowedValuesOf(keys.own).filter((value) => typeof value === 'string');
  const near = at.text === undefined ? undefined : closestName(at.text, words);
  const outcome = usualOutcome === 'refused' && !isSurelyRefused(call, invalid) ? 'possibly-refused' : usualOutcome;
  return {
    at,
    outcome,
    message: [describeValue(at), consequenceOf(outcome), didYouMean(near) ?? expectationOf(invalid, outcome)],
    fixes: fixesOf(call, invalid, near, outcome),
  };
}

function ofWrongType(call: ResolvedCall, { at, expected }: WrongType): Problem {
  const fixes = [
    expected === 'boolean' ? writeAt(call, at, at.text !== 'false') : undefined,
    at === call.site.model?.at ? undefined : removeKey(call, at),
  ];
  return { at, outcome: 'refused', message: [messages.wrongType({ key: at.key }), messages[expected]()], fixes };
}

export const rule: Rule = {
  code: 'invalid-value',
  description: 'A value has the wrong type, or is not one of the values that its key allows.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { mode: enable }',
  needsNoTarget: true,
  check: (call) => [
    ...wrongTypesOf(call).map((entry) => ofWrongType(call, entry)),
    ...invalidValuesOf(call)
      .filter(({ invalid }) => !isInStringMap(invalid))
      .map(({ invalid, outcome }) => problemWith(call, invalid, outcome)),
  ],
};
