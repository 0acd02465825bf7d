// Reads the tools of a request in any protocol's form.
import { type Fields, fieldsOf, isFields, listOf, parseJson } from '../base/json';
import type { RequestValue } from './request-view';

/** A tool may stand in a wrapper under one of these keys. */
const WRAPPERS = ['function', 'custom', 'toolSpec'];
/** An entry may also hold a list of tools under one of these. */
const LISTS = ['functionDeclarations', 'function_declarations', 'tools'];

/** The tools in one entry of a request's list, each without its wrapper. */
export function declarationsIn({ value, at }: RequestValue): RequestValue[] {
  const entry = fieldsOf(value);
  const list = LISTS.find((key) => isFields(entry[key]) || Array.isArray(entry[key]));
  const inner = list && at.get(list);
  if (inner) {
    const items = inner.isList ? listOf(entry[list]) : [entry[list]];
    return items.flatMap((item, index) => declarationsIn({ value: item, at: inner.item(index) ?? inner }));
  }
  const wrapper = WRAPPERS.find((key) => isFields(entry[key]));
  return [{ value: wrapper ? { ...entry, [wrapper]: null, ...fieldsOf(entry[wrapper]) } : value, at }];
}

export const argumentsSchemaOf = (tool: Fields): Fields | undefined =>
  asJsonSchema(
    tool.input_schema ??
      tool.parametersJsonSchema ??
      tool.parameters_json_schema ??
      tool.parameters ??
      fieldsOf(tool.inputSchema).json,
  );

/** Bedrock takes a schema as JSON text. */
export function asJsonSchema(written: unknown): Fields | undefined {
  const schema = typeof written === 'string' ? parseJson(written) : written;
  return isFields(schema) ? schema : undefined;
}

/** The keywords whose keys are the user's own names, and those whose values are data. */
const NAMED_SCHEMAS = new Set(['properties', 'patternProperties', '$defs', 'definitions']);
const PROTOBUF_TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
const DATA = new Set(['enum', 'const', 'default', 'examples', 'required']);

/**
 * Gemini's schemas are OpenAPI's, with `type: "STRING"` or `type: 1`, and `nullable`. A `format` is left out, as JSON Schema
 * takes it for a hint.
 */
export function forValidation(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(forValidation);
  if (!isFields(schema)) return schema;
  const { format, nullable, ...keywords } = schema;
  const converted = mapValues(keywords, (value, key) => {
    if (key === 'type' && typeof value === 'string') return value.toLowerCase();
    if (key === 'type' && typeof value === 'number') return PROTOBUF_TYPES[value - 1];
    if (DATA.has(key)) return value;
    return NAMED_SCHEMAS.has(key) ? mapValues(fieldsOf(value), forValidation) : forValidation(value);
  });
  return nullable === true && !converted.$defs ? { anyOf: [converted, { type: 'null' }] } : converted;
}

/** SDKs write `null` for a keyword that is not set. */
const mapValues = (fields: Fields, map: (value: unknown, key: string) => unknown): Fields =>
  Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) =>
      value === null && key !== 'const' ? [] : [[key, map(value, key)]],
    ),
  );
