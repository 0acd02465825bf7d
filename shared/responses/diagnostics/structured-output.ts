import { Validator } from '@cfworker/json-schema';
import type { Finding, Range } from '../../base/finding';
import { isFields, LONG_INTEGER } from '../../base/json';
import { jsonErrorOffset, parseWithinLimit } from '../../base/json-errors';
import { findingFor, type Note } from './codes';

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

/** Parses an answer that is JSON and, given a schema, holds it against that. */
export function readStructured(
  answer: string,
  schema: object | boolean | undefined,
  range: Range,
): { parsed: unknown; findings: Finding[] } {
  const say = (code: Note['code'], detail = ''): Finding => findingFor({ code, detail, range }, null);
  const hasSchema = schema !== undefined;
  const fenced = /^\s*```/.test(answer) ? FENCED.exec(answer)?.[1] : undefined;
  const text = fenced ?? answer;
  const parsed = hasSchema || /^\s*[{[]/.test(text) ? parseWithinLimit(text) : undefined;
  if (parsed === undefined) {
    const offset = hasSchema ? jsonErrorOffset(text) : undefined;
    const place = offset === text.length ? 'it ends early' : `it breaks at character ${offset}`;
    return {
      parsed,
      findings: hasSchema ? [say('answer-not-json', offset === undefined ? 'it is nested too deeply' : place)] : [],
    };
  }
  const findings = LONG_INTEGER.test(text) ? [say('integer-too-long', 'the parsed answer')] : [];
  if (!hasSchema) return { parsed, findings };
  if (fenced) findings.push(say('answer-fenced'));
  try {
    for (const { pointer, message } of violations(parsed, schema)) {
      findings.push({ ...say('schema-violation', `${pointer || 'its root'}: ${message}`), pointer });
    }
  } catch (error) {
    findings.push(say('schema-invalid', `${(error as Error).message.split('\n')[0]}`));
  }
  return { parsed, findings };
}

function violations(value: unknown, schema: object | boolean): { pointer: string; message: string }[] {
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
      message: keyword === 'false' ? 'The schema does not allow it.' : error,
    }));
}

const withAncestors = (pointer: string): string[] =>
  pointer.split('/').map((_, index, steps) => steps.slice(0, index + 1).join('/'));
