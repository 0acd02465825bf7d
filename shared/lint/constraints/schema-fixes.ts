// Fixes inside a JSON Schema. Each edits the schema where it is written, and none removes a schema that it empties.

import { quote } from '../../base/format';
import { defineMessages } from '../../base/message';
import type { Change } from '../../syntax/edit';
import type { NodePath } from '../../syntax/node-path';
import type { JsonValue } from '../../syntax/tree';
import type { FixIntent } from '../engine/rule';
import { setTitle, shownKey, titles } from '../fixes/intents';
import type { Violation } from './violations';

const messages = defineMessages('schema-fix', {
  closeAll: 'Set `additionalProperties` to false in all {count} objects',
  require: 'Require {name}',
  requireNullable: 'Require {name}, and allow null',
  describe: 'Move `{key}` into the description',
  constToEnum: 'Replace `const` with an `enum` of one value',
  nullable: 'Use one type with `nullable: true`',
  useJsonSchema: 'Send the schema as `{key}`',
});

/** Gemini's fields that take a whole JSON Schema, for those that take its own subset. */
const JSON_SCHEMA_KEYS: Readonly<Record<string, string>> = {
  parameters: 'parametersJsonSchema',
  responseSchema: 'responseJsonSchema',
  response_schema: 'response_json_schema',
};

export const set = (base: NodePath, key: string, value?: JsonValue): Change => ({ base, path: [key], value });

/** Sets or removes a key beside `at`. */
export const setBeside = (at: NodePath, key: string, value?: JsonValue): Change => set(at.parent ?? at, key, value);

const append = (list: NodePath, value: JsonValue): Change => set(list, String(list.items.length), value);

/** A map such as `additionalProperties: { type: "string" }`, or a bare `{ type: "object" }`, could hold nothing once closed. */
const staysUsable = (schema: NodePath): boolean =>
  schema.get('properties') !== undefined && !schema.get('additionalProperties') && !schema.get('patternProperties');

export function closeObject({ at, all }: Violation): FixIntent[] {
  const close = (schema: NodePath): Change => set(schema, 'additionalProperties', false);
  const isUsable = staysUsable(at);
  if (!isUsable && !at.get('properties')) return [];
  const one = { title: setTitle('additionalProperties', false), changes: [close(at)], safe: isUsable };
  const others = isUsable ? all.filter(staysUsable) : [];
  if (others.length < 2) return [one];
  // Fix all takes one fix for each call at a time.
  return [
    { ...one, safe: false },
    { title: messages.closeAll({ count: others.length }), changes: others.map(close), safe: true },
  ];
}

function allowNull(property: NodePath): Change[] | undefined {
  const [type, values] = [property.get('type'), property.get('enum')];
  if (type?.name === undefined || property.get('const') || (values && !values.isList)) return undefined;
  return [set(property, 'type', [type.name, 'null']), ...(values ? [append(values, null)] : [])];
}

export function requireProperty({ at }: Violation): (FixIntent | undefined)[] {
  const schema = at.parent?.parent ?? at;
  const required = schema.get('required');
  const listed = required?.isList ? append(required, at.key) : set(schema, 'required', [at.key]);
  const [name, nullable] = [quote(at.key), allowNull(at)];
  return [
    nullable && { title: messages.requireNullable({ name }), changes: [listed, ...nullable] },
    { title: messages.require({ name }), changes: [listed] },
  ];
}

export const removeKeyword = ({ at }: Violation): FixIntent => ({
  title: titles.remove({ key: shownKey(at.key) }),
  changes: [setBeside(at, at.key)],
  // These say nothing about the values that are valid.
  safe: ['$schema', '$comment'].includes(at.key),
});

/** The model still reads the keyword, but nothing enforces it, so this is not for fix all. */
export function moveToDescription({ at }: Violation): FixIntent | undefined {
  const description = at.parent?.get('description');
  const isAnnotation = at.key.startsWith('$') || at.key === 'additionalProperties';
  if (isAnnotation || at.plain === undefined || (description && description.text === undefined)) return undefined;
  const note = `${at.key}: ${JSON.stringify(at.plain)}`;
  return {
    title: messages.describe({ key: shownKey(at.key) }),
    changes: [
      setBeside(at, at.key),
      setBeside(at, 'description', description ? `${description.text} (${note})` : note),
    ],
  };
}

export function constToEnum({ at }: Violation): FixIntent | undefined {
  if (at.key !== 'const' || at.name === undefined || at.parent?.get('enum')) return undefined;
  const type = at.parent?.get('type') ? [] : [setBeside(at, 'type', 'string')];
  return {
    title: messages.constToEnum(),
    changes: [setBeside(at, 'const'), ...type, setBeside(at, 'enum', [at.name])],
    safe: true,
  };
}

export function useNullable({ at }: Violation): FixIntent | undefined {
  const types = at.items.map(({ name }) => name);
  const type = types.find((each) => each !== 'null');
  if (type === undefined || types.length !== 2 || !types.includes('null')) return undefined;
  return {
    title: messages.nullable(),
    changes: [setBeside(at, 'type', type), setBeside(at, 'nullable', true)],
    safe: true,
  };
}

export function useJsonSchema({ at }: Violation): FixIntent | undefined {
  let root: NodePath | undefined;
  // A property may be called "parameters" too, so the outermost counts.
  for (let each = at.parent; each; each = each.parent) if (Object.hasOwn(JSON_SCHEMA_KEYS, each.key)) root = each;
  const key = root && JSON_SCHEMA_KEYS[root.key];
  if (!root || !key) return undefined;
  return { title: messages.useJsonSchema({ key }), changes: [{ ...setBeside(root, root.key), rename: key }] };
}
