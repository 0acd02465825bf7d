import { type Nearest, nearest, suggestion } from '../../base/did-you-mean';
import { listOf, quote } from '../../base/format';
import { spellingsOf } from '../../calls/codec';
import type { Misfit } from '../../calls/read-settings';
import type { Intent } from '../../calls/resolved-call';
import { OPTIONS_KEY, schemaOf } from '../../calls/settings';
import { toolChoiceKind } from '../../calls/wire-fields';
import type { Binding } from '../../protocols/binding';
import type { Place } from '../../syntax/node-path';
import type { Scalar } from '../../syntax/tree';
import type { Problem, Remedy, Rule } from '../engine/rule';
import { removeKey, turnOff, turnOn, writeAt } from '../fixes/intents';

const TYPE_NAMES = {
  string: 'a string',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  object: 'an object',
};
const FLAGS = new Map([true, false].map((flag) => [String(flag), flag]));
const MODE_WORDS = new Map<Scalar | undefined, string>([
  ...[true, 'true', 'on', 'enabled', 'adaptive'].map((word) => [word, 'enabled'] as const),
  ...[false, 'false', 'off', 'none', 'disabled'].map((word) => [word, 'disabled'] as const),
]);

function expectation({ keys, layer }: Misfit): string {
  if (keys.own.every(({ otherValues }) => otherValues === 'objects')) return TYPE_NAMES.object;
  const listed = spellingsOf(keys.own).map((value) => JSON.stringify(value));
  const typed = keys.own.filter((binding) => !binding.values && !schemaOf(binding).enum).map(schemaOf);
  const types = typed.map(({ type, minimum }) =>
    minimum && layer.isSemantic ? 'a positive whole number' : TYPE_NAMES[type],
  );
  const isFlag = listed.includes('true') && !listed.includes('false');
  return listOf([...new Set([...(typed.length > 0 ? [] : listed), ...(isFlag ? ['false'] : []), ...types])]);
}

/** `"0.7"` for 0.7, or `"false"` for false. */
function unquoted({ at, keys }: Misfit): Scalar | undefined {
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

/** Another dialect's word for on or off, or a flag where an object belongs. */
function meantMode(intent: Intent, { at, keys }: Misfit): Remedy | undefined {
  const mode = MODE_WORDS.get(at.scalar);
  const isAboutThinking = keys.all.some(
    ({ setting }) => setting === 'mode' || (setting === 'effort' && mode === 'disabled'),
  );
  if (!mode || !isAboutThinking) return undefined;
  return mode === 'enabled' ? turnOn(intent) : turnOff(intent);
}

/** Another protocol's spelling of a tool choice. */
function meantToolChoice({ at, keys }: Misfit): Remedy | undefined {
  const kind = keys.own[0]?.setting === 'tool_choice' ? toolChoiceKind(at) : undefined;
  return kind && kind !== 'named'
    ? { title: `Respell ${at.key} for this protocol`, set: { tool_choice: kind } }
    : undefined;
}

function isSurelyRefused({ capabilities }: Intent, misfit: Misfit): boolean {
  const { at, keys } = misfit;
  const isRightType = spellingsOf(keys.own).some((value) => typeof value === typeof at.scalar);
  if (capabilities.endpoint.unconfirmed) return false;
  if (isRightType && keys.own.some(({ otherValues }) => otherValues === 'doubtful')) return false;
  // A host that serves any model may take more than its protocol lists, or convert what it is given.
  return !capabilities.dialect.servesAnyModel || (!isRightType && unquoted(misfit) === undefined);
}

function remediesFor(intent: Intent, misfit: Misfit, near: Nearest | undefined): (Remedy | undefined)[] {
  const { at, keys, layer } = misfit;
  const converted = unquoted(misfit);
  // Another start may be a prefix that turns the meaning round, as in "unabled".
  const isSlip = near?.isPlainTypo && near.name[0] === at.text?.[0]?.toLowerCase();
  const isOffered = (value: Scalar): boolean =>
    keys.own[0]?.setting !== 'effort' || (intent.capabilities.efforts?.some((effort) => effort === value) ?? true);
  const choices = layer.isSemantic && !isSlip && !MODE_WORDS.has(at.scalar) ? spellingsOf(keys.own) : [];
  return [
    near && writeAt(intent, at, near.name, isSlip && layer.isSemantic),
    converted === undefined ? meantMode(intent, misfit) : writeAt(intent, at, converted, layer.isSemantic),
    meantToolChoice(misfit),
    ...choices.filter(isOffered).map((value) => writeAt(intent, at, value)),
    removeKey(intent, at),
  ];
}

function problemWith(intent: Intent, misfit: Misfit): Problem {
  const { at, keys, layer } = misfit;
  const words = spellingsOf(keys.own).filter((value) => typeof value === 'string');
  const near = at.text === undefined ? undefined : nearest(at.text, words);
  const isCertain = layer.isSemantic || isSurelyRefused(intent, misfit);
  const written = quote(at.node.kind === 'array' ? [] : (at.scalar ?? {}));
  const complaint = layer.isSemantic
    ? `, not ${written}`
    : ` here, not ${written}, so the request ${isCertain ? 'is' : 'may be'} refused`;
  return {
    at,
    severity: isCertain ? 'error' : 'warning',
    message: `${at.key} takes ${expectation(misfit)}${complaint}.${suggestion(near)}`,
    remedies: remediesFor(intent, misfit, near),
  };
}

/** For the keys that no binding reads. */
function ofWrongType(
  intent: Intent,
  at: Place | undefined,
  type: 'string' | 'boolean' | 'object',
): Problem | undefined {
  if (!at || (type === 'object' ? at.node.kind === type : typeof at.scalar === type) || at.isUnknown) return undefined;
  const remedies = [
    type === 'boolean' ? writeAt(intent, at, at.text !== 'false') : undefined,
    at === intent.subject.model?.at ? undefined : removeKey(intent, at),
  ];
  return { at, severity: 'error', message: `${at.key} takes ${TYPE_NAMES[type]}.`, remedies };
}

export const rule: Rule = {
  code: 'invalid-value',
  description: 'A value has the wrong type, or is none of those that its key takes.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { mode: enable }',
  needsNoTarget: true,
  check(intent): Problem[] {
    const { subject, reading, target } = intent;
    const config = subject.kind === 'config' ? subject.root : undefined;
    const problems = [
      ofWrongType(intent, subject.model?.change ? undefined : subject.model?.at, 'string'),
      ofWrongType(intent, config && subject.url?.at, 'string'),
      ofWrongType(intent, config?.get('strict'), 'boolean'),
      ofWrongType(intent, config?.get(OPTIONS_KEY), 'object'),
    ].filter((problem) => problem !== undefined);
    for (const misfit of reading.invalid)
      if (misfit.layer.isSemantic || target.isResolved) problems.push(problemWith(intent, misfit));
    return problems;
  },
};
