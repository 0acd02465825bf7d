import { Validator } from '@cfworker/json-schema';
import type { Range } from '../../base/finding';
import { isFields, LONG_INTEGER } from '../../base/json';
import { jsonErrorOffset, parseWithinLimit } from '../../base/json-errors';
import { asMessage, defineMessages, type Message } from '../../base/message';
import type { Diagnosis } from './diagnosis';

const messages = defineMessages('structuredOutput', {
  tooDeep: 'It is nested too deeply.',
  truncated: 'It is truncated.',
  syntaxError: 'The first error is at character {offset}.',
  longInteger: 'An integer is too long for a JavaScript number, and may be rounded in `parsed`.',
  violation: 'The answer does not match the schema at `{pointer}`.',
  violationAtRoot: 'The answer does not match the schema.',
  notAllowed: 'The schema does not allow this value.',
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
const ALTERNATIVE = /\/(?:anyOf|oneOf)\/\d+/;
const MAX_VIOLATIONS = 100;

/** The JSON Schema in a text, or nothing if it holds none. */
export function parseSchema(text: string): object | boolean | undefined {
  const schema = parseWithinLimit(text);
  return typeof schema === 'boolean' || isFields(schema) ? schema : undefined;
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
    for (const { pointer, reason } of violations(parsed, schema)) {
      const cause = pointer ? messages.violation({ pointer }) : messages.violationAtRoot();
      diagnoses.push({ code: 'schema-violation', cause, details: [reason], range, pointer });
    }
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

function violations(value: unknown, schema: object | boolean): { pointer: string; reason: Message }[] {
  const declared = typeof schema === 'object' && '$schema' in schema ? String(schema.$schema) : '';
  const draft = /draft-04/.test(declared) ? '4' : /draft-0[67]/.test(declared) ? '7' : '2020-12';
  // The validator writes into the schema that it is given.
  const { errors } = new Validator(structuredClone(schema), draft, false).validate(value);
  const causes = errors.filter(
    ({ keyword, keywordLocation }) => !SUMMARIES.has(keyword) && !ALTERNATIVE.test(keywordLocation),
  );
  const faulty = new Set(
    causes
      .filter(({ keyword }) => keyword !== 'false')
      .flatMap(({ instanceLocation }) => withAncestors(instanceLocation)),
  );
  // The validator takes a property that failed its own schema for an additional one too.
  return causes
    .filter(({ keyword, instanceLocation }) => keyword !== 'false' || !faulty.has(instanceLocation))
    .slice(0, MAX_VIOLATIONS)
    .map(({ keyword, instanceLocation, error }) => ({
      pointer: decodeURI(instanceLocation.slice(1)),
      reason: keyword === 'false' ? messages.notAllowed() : asMessage(error),
    }));
}

const withAncestors = (pointer: string): string[] =>
  pointer.split('/').map((_, index, steps) => steps.slice(0, index + 1).join('/'));
