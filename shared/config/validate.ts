import { type OutputUnit, Validator } from '@cfworker/json-schema';
import { closestName } from '../base/did-you-mean';
import { quote } from '../base/format';
import { anyOf, defineMessages, type Message } from '../base/message';
import type { NodePath } from '../syntax/node-path';
import type { JsonValue } from '../syntax/tree';
import { defaultWorkspace } from './workspace';

const messages = defineMessages('invalid-workspace', {
  unknownKey: 'Unknown key {key}.',
  invalidValue: 'Invalid value {value}.',
  invalidType: 'Invalid type. Expected {types}.',
  missingKey: 'The required key `{key}` is missing.',
  empty: 'This value must not be empty.',
  negative: 'This value must not be negative.',
  notADay: 'Invalid date {value}. Write it as YYYY-MM-DD.',
  unknownModel: 'Unknown model {model} for the dialect "{dialect}".',
  didYouMean: 'Did you mean "{name}"?',
  useOneOf: 'Use {values}.',
});

export interface InvalidEntry {
  at: NodePath;
  message: Message[];
}

interface Schema {
  properties?: Record<string, Schema>;
  enum?: unknown[];
  type?: string | string[];
  required?: string[];
}

const keysOf = (location: string): string[] =>
  location
    .split('/')
    .slice(1)
    .map((key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'));

const valueAt = (root: NodePath, location: string): NodePath =>
  keysOf(location).reduce((at, key) => at.find(key) ?? at.items[Number(key)] ?? at, root);

const schemaAt = (whole: object, location: string): Schema =>
  keysOf(location)
    .slice(0, -1)
    .reduce<Record<string, never>>((schema, key) => schema[key] ?? {}, whole as never);

function hint(written: string, names: string[], otherwise: Message[] = []): Message[] {
  const closest = closestName(written, names);
  return closest ? [messages.didYouMean(closest)] : otherwise;
}

function explain(
  root: NodePath,
  whole: object,
  { keyword, keywordLocation, instanceLocation }: OutputUnit,
): InvalidEntry[] {
  const at = valueAt(root, instanceLocation);
  const { properties, enum: allowed = [], type = [], required = [] } = schemaAt(whole, keywordLocation);
  switch (keyword) {
    case 'additionalProperties': {
      const names = Object.keys(properties ?? {});
      const unknown = properties ? at.members.filter(({ key }) => !names.includes(key)) : [];
      return unknown.map((member) => ({
        at: member,
        message: [messages.unknownKey({ key: quote(member.key) }), ...hint(member.key, names)],
      }));
    }
    case 'enum': {
      const useOneOf = messages.useOneOf({ values: anyOf(allowed.map((value) => JSON.stringify(value))) });
      const advice = hint(at.text ?? '', allowed.map(String), [useOneOf]);
      return [{ at, message: [messages.invalidValue({ value: quote(at.plain) }), ...advice] }];
    }
    case 'required':
      return required.filter((key) => !at.find(key)).map((key) => ({ at, message: [messages.missingKey({ key })] }));
    case 'type':
      return [{ at, message: [messages.invalidType({ types: anyOf([type].flat().map(quote)) })] }];
    case 'minimum':
      return [{ at, message: [messages.negative()] }];
    case 'format':
      return [{ at, message: [messages.notADay({ value: quote(at.plain) })] }];
    case 'minLength':
      return [{ at, message: [messages.empty()] }];
    default:
      // Keywords such as `properties` only repeat that something inside is invalid.
      return [];
  }
}

/** `like` and `serves` must name a known model, or one that an earlier entry declares. */
function unknownBaseModels(root: NodePath): InvalidEntry[] {
  const { matrix } = defaultWorkspace();
  const declared = new Set<string>();
  return (root.get('models')?.items ?? []).flatMap((entry): InvalidEntry[] => {
    const dialect = matrix.dialect(entry.get('dialect')?.text);
    const invalid = [entry.get('like'), entry.get('serves')].flatMap((at): InvalidEntry[] => {
      if (!at?.text || !dialect || declared.has(`${dialect.id} ${at.text}`) || matrix.offering(dialect, at.text))
        return [];
      const unknown = messages.unknownModel({ model: quote(at.text), dialect: dialect.id });
      return [{ at, message: [unknown, ...hint(at.text, matrix.modelsOf(dialect))] }];
    });
    declared.add(`${dialect?.id} ${entry.get('model')?.text}`);
    return invalid;
  });
}

/** The value for the validator. A half-typed value becomes `null`. */
function contentOf(at: NodePath): JsonValue {
  if (at.isList) return at.items.map(contentOf);
  return at.isObject
    ? Object.fromEntries(at.members.map((member) => [member.key, contentOf(member)]))
    : (at.scalar ?? null);
}

export function invalidEntries(root: NodePath, schema: object): InvalidEntry[] {
  const { errors } = new Validator(schema, { defaultDraft: '7', shortCircuit: false }).validate(contentOf(root));
  const distinct = new Map(errors.map((unit) => [`${unit.keyword} ${unit.instanceLocation}`, unit]));
  return [...[...distinct.values()].flatMap((unit) => explain(root, schema, unit)), ...unknownBaseModels(root)];
}
