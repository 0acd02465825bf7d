import { closestName, didYouMean, type Suggestion } from '../../base/did-you-mean';
import { formatList, quote } from '../../base/format';
import { allowedValuesOf } from '../../calls/codec';
import type { Mismatch } from '../../calls/read-settings';
import type { ResolvedCall } from '../../calls/resolved-call';
import { OPTIONS_KEY, schemaOf } from '../../calls/settings';
import { toolChoiceKind } from '../../calls/wire-fields';
import type { Binding } from '../../protocols/binding';
import type { NodePath } from '../../syntax/node-path';
import type { Scalar } from '../../syntax/tree';
import type { FixIntent, Problem, Rule } from '../engine/rule';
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

function expectation({ keys, layer }: Mismatch): string {
  if (keys.own.every(({ otherValues }) => otherValues === 'objects')) return TYPE_NAMES.object;
  const listed = allowedValuesOf(keys.own).map((value) => JSON.stringify(value));
  const typed = keys.own.filter((binding) => !binding.values && !schemaOf(binding).enum).map(schemaOf);
  const types = typed.map(({ type, minimum }) =>
    minimum && layer.isProviderConfig ? 'a positive whole number' : TYPE_NAMES[type],
  );
  const isFlag = listed.includes('true') && !listed.includes('false');
  return formatList([...new Set([...(typed.length > 0 ? [] : listed), ...(isFlag ? ['false'] : []), ...types])]);
}

/** `"0.7"` for 0.7, or `"false"` for false. */
function unquoted({ at, keys }: Mismatch): Scalar | undefined {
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
function meantMode(call: ResolvedCall, { at, keys }: Mismatch): FixIntent | undefined {
  const mode = MODE_WORDS.get(at.scalar);
  const isAboutThinking = keys.all.some(
    ({ setting }) => setting === 'mode' || (setting === 'effort' && mode === 'disabled'),
  );
  if (!mode || !isAboutThinking) return undefined;
  return mode === 'enabled' ? turnOn(call) : turnOff(call);
}

/** Another protocol's spelling of a tool choice. */
function meantToolChoice({ at, keys }: Mismatch): FixIntent | undefined {
  const kind = keys.own[0]?.setting === 'tool_choice' ? toolChoiceKind(at) : undefined;
  return kind && kind !== 'named'
    ? { title: `Respell ${at.key} for this protocol`, set: { tool_choice: kind } }
    : undefined;
}

function isSurelyRefused({ capabilities }: ResolvedCall, mismatch: Mismatch): boolean {
  const { at, keys } = mismatch;
  const isRightType = allowedValuesOf(keys.own).some((value) => typeof value === typeof at.scalar);
  if (capabilities.endpoint.unconfirmed) return false;
  if (isRightType && keys.own.some(({ otherValues }) => otherValues === 'doubtful')) return false;
  // A host that serves any model may take more than its protocol lists, or convert what it is given.
  return !capabilities.dialect.servesAnyModel || (!isRightType && unquoted(mismatch) === undefined);
}

function fixesOf(call: ResolvedCall, mismatch: Mismatch, near: Suggestion | undefined): (FixIntent | undefined)[] {
  const { at, keys, layer } = mismatch;
  const converted = unquoted(mismatch);
  // Another start may be a prefix that turns the meaning round, as in "unabled".
  const isTypo = near?.isPlainTypo && near.name[0] === at.text?.[0]?.toLowerCase();
  const isOffered = (value: Scalar): boolean =>
    keys.own[0]?.setting !== 'effort' || (call.capabilities.efforts?.some((effort) => effort === value) ?? true);
  const choices = layer.isProviderConfig && !isTypo && !MODE_WORDS.has(at.scalar) ? allowedValuesOf(keys.own) : [];
  return [
    near && writeAt(call, at, near.name, isTypo && layer.isProviderConfig),
    converted === undefined ? meantMode(call, mismatch) : writeAt(call, at, converted, layer.isProviderConfig),
    meantToolChoice(mismatch),
    ...choices.filter(isOffered).map((value) => writeAt(call, at, value)),
    removeKey(call, at),
  ];
}

function problemWith(call: ResolvedCall, mismatch: Mismatch): Problem {
  const { at, keys, layer } = mismatch;
  const words = allowedValuesOf(keys.own).filter((value) => typeof value === 'string');
  const near = at.text === undefined ? undefined : closestName(at.text, words);
  const isCertain = layer.isProviderConfig || isSurelyRefused(call, mismatch);
  const written = quote(at.node.kind === 'array' ? [] : (at.scalar ?? {}));
  const complaint = layer.isProviderConfig
    ? `, not ${written}`
    : ` here, not ${written}, so the request ${isCertain ? 'is' : 'may be'} refused`;
  return {
    at,
    severity: isCertain ? 'error' : 'warning',
    message: `${at.key} takes ${expectation(mismatch)}${complaint}.${didYouMean(near)}`,
    fixes: fixesOf(call, mismatch, near),
  };
}

/** For the keys that no binding reads. */
function ofWrongType(
  call: ResolvedCall,
  at: NodePath | undefined,
  type: 'string' | 'boolean' | 'object',
): Problem | undefined {
  if (!at || (type === 'object' ? at.node.kind === type : typeof at.scalar === type) || at.isUnknown) return undefined;
  const fixes = [
    type === 'boolean' ? writeAt(call, at, at.text !== 'false') : undefined,
    at === call.site.model?.at ? undefined : removeKey(call, at),
  ];
  return { at, severity: 'error', message: `${at.key} takes ${TYPE_NAMES[type]}.`, fixes };
}

export const rule: Rule = {
  code: 'invalid-value',
  description: 'A value has the wrong type, or is none of those that its key takes.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { mode: enable }',
  needsNoTarget: true,
  check(call): Problem[] {
    const { site, settings, target } = call;
    const config = site.kind === 'config' ? site.root : undefined;
    const problems = [
      ofWrongType(call, site.model?.change ? undefined : site.model?.at, 'string'),
      ofWrongType(call, config && site.url?.at, 'string'),
      ofWrongType(call, config?.get('strict'), 'boolean'),
      ofWrongType(call, config?.get(OPTIONS_KEY), 'object'),
    ].filter((problem) => problem !== undefined);
    for (const mismatch of settings.invalid)
      if (mismatch.layer.isProviderConfig || target.isResolved) problems.push(problemWith(call, mismatch));
    return problems;
  },
};
