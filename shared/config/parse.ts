import type { OutputUnit } from '@cfworker/json-schema';
import { Validator } from '@cfworker/json-schema';
import { closestName, didYouMean } from '../base/did-you-mean';
import { formatList, quote } from '../base/format';
import { parseJsonTree } from '../syntax/languages/json';
import { type NodePath, rootsOf } from '../syntax/node-path';
import { checkSize, type JsonValue, LimitError, type Span } from '../syntax/tree';
import { workspaceSchema } from './schema';
import { defaultWorkspace, type WorkspaceConfig } from './workspace';

export interface WorkspaceError {
  code: 'invalid-workspace' | 'syntax-error' | 'limit-exceeded';
  span: Span;
  message: string;
  pointer?: string;
}

interface Schema {
  properties?: Record<string, Schema>;
  enum?: unknown[];
}

const keysOf = (location: string): string[] =>
  location
    .split('/')
    .slice(1)
    .map((key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'));

const placeAt = (root: NodePath, location: string): NodePath =>
  keysOf(location).reduce((place, key) => place.find(key) ?? place.items[Number(key)] ?? place, root);

const schemaAt = (whole: object, location: string): Schema =>
  keysOf(location)
    .slice(0, -1)
    .reduce<Record<string, never>>((schema, key) => schema[key] ?? {}, whole as never);

function complaints(
  root: NodePath,
  whole: object,
  { keyword, keywordLocation, instanceLocation, error }: OutputUnit,
): [NodePath, string][] {
  const at = placeAt(root, instanceLocation);
  const schema = schemaAt(whole, keywordLocation);
  if (keyword === 'additionalProperties') {
    const names = Object.keys(schema.properties ?? {});
    const unknown = schema.properties ? at.members.filter(({ key }) => !names.includes(key)) : [];
    return unknown.map((member) => [
      member,
      `${quote(member.key)} is not known here.${didYouMean(closestName(member.key, names))}`,
    ]);
  }
  if (keyword === 'enum') {
    const names = (schema.enum ?? []).map(String);
    return [
      [
        at,
        `${quote(at.plain)} is not allowed here.${didYouMean(closestName(at.text ?? '', names)) || ` Use ${formatList(names)}.`}`,
      ],
    ];
  }
  // The other keywords only repeat that something further in is wrong.
  return ['type', 'required', 'minLength'].includes(keyword)
    ? [[at, error.replace('Instance type', 'The type').replace('Instance', 'This')]]
    : [];
}

function unknownBases(root: NodePath): [NodePath, string][] {
  const { matrix } = defaultWorkspace();
  const declared = new Set<string | undefined>();
  return (root.get('models')?.items ?? []).flatMap((entry): [NodePath, string][] => {
    const [like, dialect] = [entry.get('like'), matrix.dialect(entry.get('dialect')?.text)];
    const isKnown =
      !like?.text ||
      !dialect ||
      declared.has(`${dialect.id} ${like.text}`) ||
      matrix.familiesOf(dialect, like.text).length > 0;
    declared.add(`${dialect?.id} ${entry.get('model')?.text}`);
    return isKnown
      ? []
      : [
          [
            like,
            `${quote(like.text)} is no known model of ${dialect.id}.${didYouMean(closestName(like.text, matrix.modelsOf(dialect)))}`,
          ],
        ];
  });
}

/** The config without the entries in which a mistake stands. */
function soundPart(root: NodePath, wrong: NodePath[]): WorkspaceConfig {
  const spoiled = new Set(wrong.map(({ pointer }) => pointer.split('/').slice(0, 3).join('/')));
  const isSound = (at: NodePath): boolean => !spoiled.has(at.pointer) && at.plain !== undefined;
  const sections = root.members.filter(({ pointer }) => !spoiled.has(pointer));
  const sound = ({ key, node, items, members }: NodePath): [string, unknown] => [
    key,
    node.kind === 'array'
      ? items.filter(isSound).map(({ plain }) => plain)
      : Object.fromEntries(members.filter(isSound).map((at) => [at.key, at.plain])),
  ];
  return Object.fromEntries(sections.map(sound));
}

/** The value for the validator, with what is half-typed as `null`. */
function contentOf(place: NodePath): JsonValue {
  if (place.node.kind === 'array') return place.items.map(contentOf);
  return place.node.kind === 'object'
    ? Object.fromEntries(place.members.map((at) => [at.key, contentOf(at)]))
    : (place.scalar ?? null);
}

function errorsIn(root: NodePath, schema: object): [NodePath, string][] {
  const { errors } = new Validator(schema, '7', false).validate(contentOf(root));
  const units = new Map(
    errors.map((unit) => [
      `${unit.keyword} ${unit.instanceLocation}${unit.keyword === 'required' ? unit.error : ''}`,
      unit,
    ]),
  );
  return [...[...units.values()].flatMap((unit) => complaints(root, schema, unit)), ...unknownBases(root)];
}

/** Reads `llm-dialect.config.json`. A mistake costs only the entry in which it stands. */
export function parseWorkspaceFile(
  text: string,
  ruleCodes: readonly string[],
): { config: WorkspaceConfig; errors: WorkspaceError[] } {
  try {
    checkSize({ start: 0, end: text.length });
    const tree = parseJsonTree(text);
    const [root] = rootsOf(tree);
    const wrong = root ? errorsIn(root, workspaceSchema(ruleCodes)) : [];
    const errors: WorkspaceError[] = wrong
      .filter(([at]) => at.node.kind !== 'unknown')
      .map(([at, message]) => ({ code: 'invalid-workspace', span: at.span, message, pointer: at.pointer }));
    if (tree.fault) errors.push({ code: 'syntax-error', span: tree.fault, message: `${tree.fault.message}.` });
    return {
      config: root
        ? soundPart(
            root,
            wrong.map(([at]) => at),
          )
        : {},
      errors,
    };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    const span = { start: error.offset, end: error.offset + 1 };
    return {
      config: {},
      errors: [{ code: 'limit-exceeded', span, message: `This is not read, as ${error.message}.` }],
    };
  }
}
