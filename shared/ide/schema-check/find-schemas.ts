// Finds tools and schemas in any text, in the shape of any protocol.

import { MAX_CODE_SIZE } from '../../base/limits';
import { findValues } from '../../capture/values';
import { Excerpt } from '../../syntax/excerpt';
import { parseJsonTree } from '../../syntax/languages/json';
import { parseYaml } from '../../syntax/languages/yaml';
import { checkSize } from '../../syntax/limit-error';
import type { Lines } from '../../syntax/lines';
import { type NodePath, rootsOf, visitObjects } from '../../syntax/node-path';
import type { SyntaxFault, Tree } from '../../syntax/tree';
import { readingsOf, treeOf } from '../pasted-tree';

export interface FoundSchema {
  /** A schema that stands alone is taken for a tool's, as most are. */
  use: 'tool' | 'output';
  /** The object with the name. */
  owner?: NodePath;
  /** Absent if it is null, or built at run time as with `z.object(…)`. */
  schema?: NodePath;
}

const TOOL_KEYS = ['inputSchema', 'input_schema', 'parameters', 'parametersJsonSchema'];
const STRUCTURE_KEYS = ['$schema', '$ref', '$defs', 'properties', 'anyOf', 'oneOf', 'allOf'];
const JSON_TYPE = /^(?:object|array|string|number|integer|boolean)$/i;

const isSchema = (at: NodePath): boolean =>
  JSON_TYPE.test(at.get('type')?.text ?? '') || STRUCTURE_KEYS.some((key) => at.get(key));

/** `{ city: z.string() }` only stands for a schema. */
const ifLiteral = (at: NodePath): NodePath | undefined =>
  at.isObject && (isSchema(at) || at.plain !== undefined) ? at : undefined;

function schemaIn(object: NodePath): FoundSchema | undefined {
  const isNamed = object.get('name') !== undefined;
  const input = TOOL_KEYS.map((key) => object.find(key)).find((at) => at && !at.isList);
  // Bedrock wraps it once more.
  if (isNamed && input) return { use: 'tool', owner: object, schema: ifLiteral(input.get('json') ?? input) };
  const output = object.get('schema');
  if (output && (object.key === 'json_schema' || object.get('type')?.text === 'json_schema' || object.get('strict')))
    return { use: 'output', owner: object, schema: ifLiteral(output) };
  return isSchema(object) ? { use: 'tool', schema: object } : undefined;
}

function schemasIn(tree: Tree): FoundSchema[] {
  const found: FoundSchema[] = [];
  for (const root of rootsOf(tree))
    visitObjects(root, (object) => {
      const schema = schemaIn(object);
      if (schema) found.push(schema);
      return schema !== undefined;
    });
  return found;
}

/** `True` is a name in JavaScript, so the reading in which all values are known is the right one. */
function bestOf(trees: Iterable<Tree>): FoundSchema[] | undefined {
  let fallback: FoundSchema[] | undefined;
  for (const tree of trees) {
    const found = tree.fault ? [] : schemasIn(tree);
    if (found.length === 0) continue;
    if (rootsOf(tree).every(({ plain }) => plain !== undefined)) return found;
    fallback ??= found;
  }
  return fallback;
}

/** Gives the syntax error of broken JSON, as a check of its readable parts would look like one of the whole. */
export function findSchemas(lines: Lines): FoundSchema[] | SyntaxFault {
  const { text } = lines;
  const whole = { start: 0, end: text.length };
  checkSize(whole, MAX_CODE_SIZE);
  const value = { start: text.search(/[{[]/), end: Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1 };
  const before = text.slice(0, Math.max(0, value.start));
  const isYaml = /^(?:- )?[\w$]+:(?: (?![{[]).*)?\r?\n/m.test(before);
  const yaml = isYaml || value.start < 0 ? bestOf([parseYaml(text)]) : undefined;
  const found = yaml ?? (value.start < 0 ? [] : bestOf(readingsOf(text, value)));
  if (found) return found;
  const fault = /^\s*(?:\[\s*)?\{\s*"/.test(text) ? Excerpt.of(text, whole).parse().fault : undefined;
  const hasSchemas = (fields: object): boolean => schemasIn(parseJsonTree(JSON.stringify(fields))).length > 0;
  return fault ?? findValues(text, hasSchemas).flatMap((each) => schemasIn(treeOf(each, lines)));
}
