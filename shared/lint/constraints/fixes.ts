// The fixes for each kind of fault. One is safe only if it changes nothing of what the request means.

import { defineMessages } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { Fault } from '../../catalog/constraints/faults';
import { select } from '../../syntax/select';
import { isRecord } from '../../syntax/tree';
import type { FixIntent } from '../engine/rule';
import { changeAt, removeKey, renameKey, setTitle, shownKey, titles, turnOff, writeAt } from '../fixes/intents';
import { RequestScope } from './request-scope';
import {
  closeObject,
  constToEnum,
  moveToDescription,
  removeKeyword,
  requireProperty,
  set,
  setBeside,
  useJsonSchema,
  useNullable,
} from './schema-fixes';
import type { Violation } from './violations';

const messages = defineMessages('constraint-fix', {
  removeEverywhere: 'Remove `{key}` from every message',
  removeBlock: 'Remove the empty block',
  addParameters: 'Add an empty object schema',
  replaceId: 'Change the id to "{id}" in the call and in its result',
  trim: 'Trim the text',
  unnest: 'Move the fields out of `function`',
  nest: 'Move the fields into `function`',
});

type Fixer = (violation: Violation, call: ResolvedCall) => FixIntent | undefined | (FixIntent | undefined)[];

const remove: Fixer = ({ at }, call) => removeKey(call, at);
const removeNeedless: Fixer = ({ at }, call) => ({ ...removeKey(call, at), safe: true });
const stopThinking: Fixer = (_, call) => turnOff(call);
const setValue: Fixer = ({ at, constraint: { use = null } }, call) => writeAt(call, at, use);

/** A field that moves to another depth changes its shape too. */
const rename: Fixer = ({ at, constraint: { use } }, call) =>
  typeof use === 'string' && !use.includes('.')
    ? renameKey(call, at, { name: use, isPlainTypo: false }, false)
    : undefined;

const removeEverywhere: Fixer = ({ at, all }, call) => ({
  title: messages.removeEverywhere({ key: shownKey(at.key) }),
  changes: all.filter(({ key }) => key === at.key).map((each) => changeAt(call, each)),
});

/** A message needs some content, and a block may carry a cache mark. */
const removeBlock: Fixer = ({ at }) =>
  (at.parent?.items.length ?? 0) > 1
    ? {
        title: messages.removeBlock(),
        changes: [setBeside(at, at.key)],
        safe: at.members.every(({ key }) => key === 'type' || key === 'text'),
      }
    : undefined;

const addMember: Fixer = ({ at, constraint: { use } }) => {
  const [key, value] = (isRecord(use) && Object.entries(use)[0]) || [];
  // Naming the type of a union would only hide its branches.
  if (key === undefined || value === undefined || at.get(key) || at.get('anyOf') || at.get('oneOf')) return undefined;
  return { title: setTitle(key, value), changes: [set(at, key, value)], safe: at.get('properties') !== undefined };
};

const addParameters: Fixer = ({ at }) => ({
  title: messages.addParameters(),
  changes: [set(at, 'parameters', { type: 'object', properties: {} })],
  safe: true,
});

/** The application may look the call up by its id, so this is not for fix all. */
const replaceId: Fixer = ({ at: { name: old }, constraint: { use } }, call) => {
  const ids = select(['$callId', '$resultId'], new RequestScope(call)).found;
  const id = old?.replace(/[^\w-]/g, '_').slice(-Number(use));
  if (!id || ids.some(({ name }) => name === id)) return undefined;
  const changes = ids.filter(({ name }) => name === old).map((each) => setBeside(each, each.key, id));
  return { title: messages.replaceId({ id }), changes };
};

const trimEnd: Fixer = ({ at }) => ({ title: messages.trim(), changes: [setBeside(at, at.key, at.text?.trimEnd())] });

/** Chat Completions keeps a tool's fields in `function`, and Responses beside its `type`. */
const reshapeTool: Fixer = ({ at, constraint: { use } }) => {
  if (use === 'name') {
    const moves = at.get('function')?.members.map(({ key }) => ({ base: at, path: ['function', key], moveTo: [key] }));
    return moves && { title: messages.unnest(), changes: moves };
  }
  if (use !== 'function' || !at.get('name') || at.get('input_schema')) return undefined;
  const fields = at.members.filter(({ key }) => key !== 'type');
  const moves = fields.map(({ key }) => ({ base: at, path: [key], moveTo: ['function', key] }));
  return { title: messages.nest(), changes: [...(at.get('type') ? [] : [set(at, 'type', 'function')]), ...moves] };
};

const renameKeyword: Fixer = ({ at, constraint: { use } }) =>
  at.parent?.find(String(use))
    ? undefined
    : { title: titles.rename({ key: String(use) }), changes: [{ ...setBeside(at, at.key), rename: String(use) }] };

/** Best first. */
const FIXERS: Partial<Record<Fault, Fixer[]>> = {
  rootNotObject: [addMember],
  openObject: [closeObject],
  optionalProperty: [requireProperty],
  strictKeyword: [moveToDescription, removeKeyword],
  strictValue: [moveToDescription, removeKeyword],
  strictUnion: [renameKeyword],
  unknownKeyword: [constToEnum, useJsonSchema, moveToDescription, removeKeyword],
  typeList: [useNullable, useJsonSchema],
  enumValue: [useJsonSchema, moveToDescription],
  nullKeyword: [removeKeyword],
  emptyTools: [removeNeedless],
  tooSmall: [setValue],
  refSibling: [removeKeyword],
  toolShape: [reshapeTool],
  missingParameters: [addParameters],
  emptyDescription: [removeNeedless],
  blankText: [removeBlock],
  emptyCalls: [removeNeedless],
  unmarkedPrefill: [addMember],
  trailingSpace: [trimEnd],
  role: [setValue],
  callId: [replaceId],
  callIdLength: [replaceId],
  messageField: [removeEverywhere],
  replayedReasoning: [removeEverywhere],
  tooManyCacheMarks: [remove],
  cacheOrder: [removeKeyword],
  unsupportedField: [remove],
  unsupportedWhenThinking: [remove, stopThinking],
  unsupportedWhenStreaming: [remove],
  unknownField: [remove],
  otherName: [rename],
  needsStream: [remove],
  needsField: [remove],
  exclusiveFields: [remove],
  effortTooHigh: [setValue],
  contextSize: [remove],
};

export const fixesForViolation = (violation: Violation, call: ResolvedCall): (FixIntent | undefined)[] =>
  FIXERS[violation.constraint.fault]?.flatMap((fixer) => fixer(violation, call)) ?? [];
