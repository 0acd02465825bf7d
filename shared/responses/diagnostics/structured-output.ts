import { type OutputUnit, type SchemaObject, Validator } from '@cfworker/json-schema';
import type { Range } from '../../base/finding';
import { fieldsOf, isFields, LONG_INTEGER } from '../../base/json';
import { jsonErrorOffset, parseWithinLimit } from '../../base/json-errors';
import { asMessage, defineMessages, type Message } from '../../base/message';
import type { Choice } from '../../protocols/normalized-response';
import type { Diagnosis } from './diagnosis';

const messages = defineMessages('structuredOutput', {
  tooDeep: 'It is nested too deeply.',
  truncated: 'It is truncated.',
  syntaxError: 'The first error is at character {offset}.',
  longInteger: 'An integer is too long for a JavaScript number, and may be rounded in `parsed`.',
  violation: 'The answer does not match the schema at `{pointer}`.',
  violationAtRoot: 'The answer does not match the schema.',
  moreViolations: {
    one: 'The answer has {count} more violation of the schema, which is not listed.',
    other: 'The answer has {count} more violations of the schema, which are not listed.',
  },
  notAllowed: 'The schema does not allow this value.',
  allowedValues: 'The schema allows only `{values}`.',
  invalidSchema: 'The schema is invalid: {reason}',
});

const FENCED = /^\s*```(?:json)?[ \t]*\r?\n(.*)\n\s*```\s*$/is;
/** These only say that something inside failed, which has an error of its own. */
const SUMMARIES = new Set([
  'properties',
  'patternProperties',
  'additionalProperties',
  'unevaluatedProperties',
  'items',
  'prefixItems',
  'additionalItems',
  'unevaluatedItems',
  'allOf',
  '$ref',
  'if',
]);
const UNIONS = new Set(['anyOf', 'oneOf']);
const VALUE_LISTS = new Set(['const', 'enum']);
const MAX_VIOLATIONS = 100;

/** The JSON Schema in a text, or nothing if it holds none. */
export function parseSchema(text: string): object | boolean | undefined {
  const schema = parseWithinLimit(text);
  return typeof schema === 'boolean' || isFields(schema) ? schema : undefined;
}

/** A choice's text without its commentary, unless it has no other. Without text, the range is `whole`. */
export function finalAnswerOf({ parts, content }: Choice, whole: Range): { text: string; range: Range } {
  const all = parts.filter((part) => part.type === 'text');
  const texts = all.every(({ commentary }) => commentary) ? all : all.filter(({ commentary }) => !commentary);
  return {
    text: texts.length === all.length ? content : texts.map(({ text }) => text).join(''),
    range: { start: (texts[0]?.range ?? whole).start, end: (texts.at(-1)?.range ?? whole).end },
  };
}

/** Parses an answer that is JSON, and validates it if there is a schema. */
export function readStructured(
  answer: string,
  schema: object | boolean | undefined,
  range: Range,
): { parsed: unknown; diagnoses: Diagnosis[] } {
  const hasSchema = schema !== undefined;
  const fenced = /^\s*```/.test(answer) ? FENCED.exec(answer)?.[1] : undefined;
  const text = fenced ?? answer;
  const parsed = hasSchema || /^\s*[{[]/.test(text) ? parseWithinLimit(text) : undefined;
  if (parsed === undefined)
    return { parsed, diagnoses: hasSchema ? [{ code: 'answer-not-json', details: [syntaxErrorIn(text)], range }] : [] };
  const diagnoses: Diagnosis[] = [];
  if (LONG_INTEGER.test(text)) diagnoses.push({ code: 'integer-too-long', cause: messages.longInteger(), range });
  if (!hasSchema) return { parsed, diagnoses };
  if (fenced) diagnoses.push({ code: 'answer-fenced', range });
  try {
    const all = violations(parsed, schema);
    for (const { pointer, reason } of all.slice(0, MAX_VIOLATIONS)) {
      const cause = pointer ? messages.violation({ pointer }) : messages.violationAtRoot();
      diagnoses.push({ code: 'schema-violation', cause, details: [reason], range, pointer });
    }
    const count = all.length - MAX_VIOLATIONS;
    if (count > 0) diagnoses.push({ code: 'schema-violation', cause: messages.moreViolations({ count }), range });
  } catch (error) {
    const reason = (error as Error).message.split('\n')[0] ?? '';
    diagnoses.push({ code: 'schema-invalid', cause: messages.invalidSchema({ reason }), range });
  }
  return { parsed, diagnoses };
}

function syntaxErrorIn(text: string): Message {
  const offset = jsonErrorOffset(text);
  if (offset === undefined) return messages.tooDeep();
  return offset === text.length ? messages.truncated() : messages.syntaxError({ offset });
}

/** The validator throws on a `$schema` that it does not know, such as draft 6, so it is given the nearest draft. */
function validatorFor(schema: object | boolean): Validator {
  if (typeof schema === 'boolean') return new Validator(schema);
  const { $schema: declared = '', ...rest }: SchemaObject = schema;
  const defaultDraft = /draft-04/.test(declared) ? '4' : /draft-0[67]/.test(declared) ? '7' : '2020-12';
  return new Validator(rest, { defaultDraft, shortCircuit: false });
}

function violations(value: unknown, schema: object | boolean): { pointer: string; reason: Message }[] {
  const { errors } = validatorFor(schema).validate(value);
  const causes = withUnionsResolved(errors).filter(({ keyword }) => !SUMMARIES.has(keyword));
  const faulty = new Set(
    causes
      .filter(({ keyword }) => keyword !== 'false')
      .flatMap(({ instanceLocation }) => withAncestors(instanceLocation)),
  );
  // The validator takes a property that failed its own schema for an additional one too.
  return causes
    .filter(({ keyword, instanceLocation }) => keyword !== 'false' || !faulty.has(instanceLocation))
    .map((unit) => ({ pointer: decodeURI(unit.instanceLocation.slice(1)), reason: reasonFor(unit, schema) }));
}

function reasonFor({ keyword, keywordLocation, error }: OutputUnit, schema: unknown): Message {
  if (keyword === 'false') return messages.notAllowed();
  // The validator does not name the values that it expected.
  const allowed = VALUE_LISTS.has(keyword) ? schemaAt(schema, keywordLocation) : undefined;
  return allowed === undefined ? asMessage(error) : messages.allowedValues({ values: JSON.stringify(allowed) });
}

/** Follows a location such as `#/items/$ref/enum`, as far as its references stay in this schema. */
function schemaAt(root: unknown, location: string): unknown {
  const [start, ...steps] = location.split('/');
  let node = start === '#' ? root : undefined;
  for (const step of steps) {
    const key = decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~');
    node = Array.isArray(node) ? node[Number(key)] : fieldsOf(node)[key];
    if (key === '$ref' && typeof node === 'string') node = schemaAt(root, node);
  }
  return node;
}

/** Replaces the error of a union by those of the one alternative that the value was meant to match, if there is one. */
function withUnionsResolved(errors: readonly OutputUnit[]): OutputUnit[] {
  const resolved: OutputUnit[][] = [];
  for (let at = 0; at < errors.length;) {
    const error = errors[at++] as OutputUnit;
    const alternatives = new Map<number, OutputUnit[]>();
    const prefix = `${error.keywordLocation}/`;
    // The errors of the alternatives follow that of their union.
    for (let inner = errors[at]; inner && UNIONS.has(error.keyword); inner = errors[++at]) {
      if (!inner.keywordLocation.startsWith(prefix)) break;
      const index = Number.parseInt(inner.keywordLocation.slice(prefix.length), 10);
      if (!alternatives.get(index)?.push(inner)) alternatives.set(index, [inner]);
    }
    const meant = meantAlternative([...alternatives.values()], error);
    resolved.push(meant ? withUnionsResolved(meant) : [error]);
  }
  return resolved.flat();
}

/** An alternative of another type, such as `null`, was not meant. Nor was a list of values, or one whose tag, a `const`, differs. */
function meantAlternative(alternatives: OutputUnit[][], union: OutputUnit): OutputUnit[] | undefined {
  // A `oneOf` also fails when several alternatives match.
  if (union.keyword === 'oneOf' && !union.error.includes('(0 ')) return undefined;
  const place = union.instanceLocation;
  const isOtherType = ({ keyword, instanceLocation }: OutputUnit): boolean =>
    keyword === 'type' && instanceLocation === place;
  const ofType = alternatives.filter((errors) => !errors.some(isOtherType));
  const isOtherValue = ({ keyword, instanceLocation }: OutputUnit): boolean =>
    instanceLocation === place
      ? VALUE_LISTS.has(keyword)
      : keyword === 'const' && instanceLocation.lastIndexOf('/') === place.length;
  const candidates = ofType.length > 1 ? ofType.filter((errors) => !errors.some(isOtherValue)) : ofType;
  return candidates.length === 1 ? candidates[0] : undefined;
}

const withAncestors = (pointer: string): string[] =>
  pointer.split('/').map((_, index, steps) => steps.slice(0, index + 1).join('/'));
