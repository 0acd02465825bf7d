// A small path language, with which data names values in a tree.
//
//   a.b  a|b        a member, or either of two             *    each item of a list
//   0  -1           the first item, the last one           ~    each member of an object
//   $name           a place that the scope defines         <    the item before this one
//   **              a JSON Schema and each schema inside it
//
// A step may have filters, each with a path from that value: [a] has a value, [a=x|y] has one of these, [a~x] has a
// text that contains x, and [a:list] passes a named test. `!` after the bracket negates. An empty path is the value.
// A member that is null counts as absent, except with [:null].

import { cached } from '../base/cached';
import { snakeCase } from '../base/key-case';
import { isRecursiveRef, subschemasOf } from './json-schema';
import type { NodePath } from './node-path';
import type { Node } from './tree';

/** One path, or several whose values are joined. */
export type Selector = string | readonly string[];

export interface Selection {
  found: NodePath[];
  /** The path led through something that is decided at run time, so there may be more. */
  isPartial: boolean;
}

/** What paths start from. */
export interface SelectorScope {
  /** Gives the first step's values. */
  field(key: string): Selection;
  place(name: string): Selection;
  /** Keys may be in snake case too, and enum names in any case. */
  isProtobuf?: boolean;
  /** What has been selected so far, by path. */
  selections: Map<string, Selection>;
}

/** Undefined when it cannot be told. */
type Answer = boolean | undefined;

interface Filter {
  isNegated: boolean;
  steps: Step[];
  operator?: string;
  operand: string;
  /** The alternatives in `operand`. */
  values: string[];
}

interface Step {
  name: string;
  /** The alternatives in `name`. */
  keys: string[];
  /** The path up to here. */
  path: string;
  filters: Filter[];
}

const STEP = /(?=[^.])([^.[]*)((?:\[[^\]]*\])*)/g;
const FILTER = /\[(!?)([^\]=~:]*)([=~:])?([^\]]*)\]/g;

const parsed = new Map<string, Step[]>();

function stepsOf(path: string): Step[] {
  return cached(parsed, path, parseSteps);
}

function parseSteps(path: string): Step[] {
  return [...path.matchAll(STEP)].map(({ 0: step, 1: name = '', 2: filters = '', index }) => ({
    name,
    keys: name.split('|'),
    path: path.slice(0, index + step.length),
    filters: [...filters.matchAll(FILTER)].map(([, not, inner = '', operator, operand = '']) => ({
      isNegated: not === '!',
      steps: stepsOf(inner),
      operator,
      operand,
      values: operand.split('|'),
    })),
  }));
}

/** A reference or a pattern only looks like a placeholder: `#/$defs/Node`, `^\d{4}$`. */
export const isUndecided = (at: NodePath): boolean =>
  at.isUnknown && !(at.text !== undefined && ['$ref', 'pattern'].includes(at.key));

const namesByNode = new WeakMap<Node, { names: Set<string | undefined>; isOpen: boolean }>();

/** Whether a list has this item, or an object this key. Each is indexed once, as every property asks. */
function has(at: NodePath, name: string): Answer {
  let known = namesByNode.get(at.node);
  if (!known) {
    const names = new Set(at.isList ? at.items.map(({ text }) => text) : at.members.map(({ key }) => key));
    known = { names, isOpen: at.isOpen || at.items.some(({ isUnknown }) => isUnknown) };
    namesByNode.set(at.node, known);
  }
  return known.names.has(name) || (known.isOpen ? undefined : false);
}

const lengthOf = ({ node }: NodePath): number => (node.kind === 'array' ? node.items.length : 0);

const not = (answer: Answer): Answer => (answer === undefined ? undefined : !answer);

const TESTS: Record<string, (at: NodePath) => Answer> = {
  string: ({ text }) => text !== undefined,
  number: ({ scalar }) => typeof scalar === 'number',
  boolean: ({ scalar }) => typeof scalar === 'boolean',
  null: ({ scalar }) => scalar === null,
  list: ({ isList }) => isList,
  object: ({ isObject }) => isObject,
  blank: ({ text }) => text?.trim() === '',
  /** Not false, zero or empty. */
  filled: (at) => Boolean(at.scalar) || lengthOf(at) > 0 || at.members.length > 0,
  last: ({ key, parent }) => parent?.isList === true && Number(key) === lengthOf(parent) - 1,
  /** A property that its object does not require. */
  optional({ key, parent }) {
    const schema = parent?.parent;
    const required = schema?.get('required');
    return required ? not(has(required, key)) : schema?.isOpen ? undefined : true;
  },
  /** A name in `required` that is not among the properties. */
  undeclared({ text = '', parent }) {
    const properties = parent?.parent?.get('properties');
    return properties && not(has(properties, text));
  },
  recursive: isRecursiveRef,
};

function passes(value: NodePath, { operator, operand, values }: Filter, scope: SelectorScope): Answer {
  if (operator === '~' && value.text?.toLowerCase().includes(operand)) return true;
  if (isUndecided(value)) return undefined;
  if (operator === ':') return TESTS[operand]?.(value);
  if (operator !== '=') return operator === undefined;
  const text = value.scalar === undefined ? '' : String(value.scalar);
  return values.includes(scope.isProtobuf ? text.toLowerCase() : text);
}

function answerTo(filter: Filter, at: NodePath, scope: SelectorScope): Answer {
  const { found, isPartial } = follow({ found: [at], isPartial: false }, filter.steps, scope);
  let answer: Answer = isPartial ? undefined : false;
  for (const value of found) {
    const next = passes(value, filter, scope);
    if (next !== false) answer = next;
    if (next) break;
  }
  return filter.isNegated ? not(answer) : answer;
}

const listOfOne = (at: NodePath | undefined): NodePath[] => (at ? [at] : []);

function childrenOf(at: NodePath, { name, keys, filters }: Step, scope: SelectorScope): NodePath[] {
  if (name === '') return [at];
  if (name === '*') return at.items;
  if (name === '~') return at.members.filter(({ scalar }) => scalar !== null);
  if (name === '**') return subschemasOf(at);
  if (name === '<') return listOfOne(at.parent?.item(Number(at.key) - 1));
  if (name === '0' || name === '-1') return listOfOne(at.item(name === '0' ? 0 : lengthOf(at) - 1));
  if (filters[0]?.operand === 'null') return keys.flatMap((key) => at.find(key) ?? []);
  const members: NodePath[] = [];
  for (const key of keys) {
    const member = at.get(key) ?? (scope.isProtobuf ? at.get(snakeCase(key)) : undefined);
    if (member) members.push(member);
  }
  return members;
}

function filtered(selection: Selection, filters: Filter[], scope: SelectorScope): Selection {
  if (filters.length === 0) return selection;
  const result: Selection = { found: [], isPartial: selection.isPartial };
  for (const at of selection.found) {
    let answer: Answer = true;
    for (const filter of filters) {
      const next = answerTo(filter, at, scope);
      if (next !== true) answer = next;
      if (next === false) break;
    }
    if (answer) result.found.push(at);
    else if (answer === undefined) result.isPartial = true;
  }
  return result;
}

/** Each written value once, as a few aliases can stand for billions. */
function distinct(values: NodePath[]): NodePath[] {
  if (values.length < 2) return values;
  const nodes = new Set<Node>();
  for (const { written } of values) nodes.add(written);
  if (nodes.size === values.length) return values;
  return [...new Map(values.toReversed().map((at) => [at.written, at])).values()].reverse();
}

// This runs for each turn of each request in a log, where `flatMap` would take most of the time.
function follow(start: Selection, steps: Step[], scope: SelectorScope): Selection {
  let selection = start;
  for (const step of steps) {
    if (selection.found.length === 0) break;
    const { name, filters } = step;
    let { isPartial } = selection;
    const found: NodePath[] = [];
    for (const at of selection.found) {
      const children = childrenOf(at, step, scope);
      // A text has no members, whatever is filled into it.
      const mayHaveMore = at.text === undefined && at.isOpen && (children.length === 0 || name === '~');
      if (name !== '' && name !== '<' && (mayHaveMore || (name === '*' && at.isUnknown))) isPartial = true;
      for (const child of children) found.push(child);
    }
    selection = filtered({ found: distinct(found), isPartial }, filters, scope);
  }
  return selection;
}

function joined(selections: Selection[]): Selection {
  if (selections.length === 1) return selections[0] as Selection;
  const all: Selection = { found: [], isPartial: false };
  for (const { found, isPartial } of selections) {
    for (const at of found) all.found.push(at);
    all.isPartial ||= isPartial;
  }
  return all;
}

const startAt = (name: string, scope: SelectorScope): Selection =>
  cached(scope.selections, name, () => (name[0] === '$' ? scope.place(name.slice(1)) : scope.field(name)));

/** Many selectors start alike, as with `$toolSchema.**`, so each start is followed once. */
function fromScope(steps: Step[], length: number, scope: SelectorScope): Selection {
  const step = steps[length - 1] as Step;
  const known = scope.selections.get(step.path);
  if (known) return known;
  const selection =
    length > 1
      ? follow(fromScope(steps, length - 1, scope), [step], scope)
      : filtered(joined(step.keys.map((name) => startAt(name, scope))), step.filters, scope);
  scope.selections.set(step.path, selection);
  return selection;
}

/** The values that a selector names, from `base` or else from the scope. */
export function select(selector: Selector, scope: SelectorScope, base?: NodePath): Selection {
  if (typeof selector !== 'string') return joined(selector.map((path) => select(path, scope, base)));
  const steps = stepsOf(selector);
  return base ? follow({ found: [base], isPartial: false }, steps, scope) : fromScope(steps, steps.length, scope);
}
