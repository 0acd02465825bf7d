import { isRecord, type ObjectNode, type Scalar, Verbatim, type Writable } from './tree';

/** How a language writes values. `quote` is the mark that the neighbouring text uses, or '' for none. */
export interface Notation {
  scalar(value: Scalar, quote: string): string;
  key(key: string, style: Style, form: ObjectNode['form']): string;
  /** What stands between a key and its value, if not a colon. */
  separator?: string;
  /** A member as a line of its own, where the format has that. */
  statement?(key: string, value: string): string;
}

function quoted(text: string, quote: string): string {
  const json = JSON.stringify(text);
  return quote === "'" ? `'${json.slice(1, -1).replace(/\\.|'/g, (found) => QUOTE_SWAPS[found] ?? found)}'` : json;
}
const QUOTE_SWAPS: Record<string, string> = { '\\"': '"', "'": "\\'" };

export const JSON_NOTATION: Notation = {
  scalar: (value) => JSON.stringify(value),
  key: (key) => JSON.stringify(key),
};

// YAML 1.1, which Python reads, takes words such as "on" and "no" for booleans.
const PLAIN_YAML = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z](?:[\w./@-]|:(?=.))*$/i;

function yamlString(text: string, quote: string): string {
  if (!quote && PLAIN_YAML.test(text)) return text;
  return quote === "'" && !/[\n\r]/.test(text) ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

export const YAML_NOTATION: Notation = {
  scalar: (value, quote) => (typeof value === 'string' ? yamlString(value, quote) : String(value)),
  key: (key, { keyQuote }) => yamlString(key, keyQuote),
};

const tomlKey = (key: string): string => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));

export const TOML_NOTATION: Notation = {
  scalar: JSON_NOTATION.scalar,
  key: tomlKey,
  separator: ' = ',
  statement: (key, value) => `${tomlKey(key)} = ${value}`,
};

export const PROPERTIES_NOTATION: Notation = { scalar: (value) => String(value), key: (key) => key };

export const JAVASCRIPT_NOTATION: Notation = {
  scalar: (value, quote) => (typeof value === 'string' ? quoted(value, quote) : String(value)),
  key: (key, { keyQuote, valueQuote }) =>
    !keyQuote && /^[a-z$][\w$]*$/i.test(key) ? key : quoted(key, keyQuote || valueQuote),
};

const PYTHON_WORDS: Record<string, string> = { true: 'True', false: 'False', null: 'None' };

export const PYTHON_NOTATION: Notation = {
  scalar: (value, quote) =>
    typeof value === 'string' ? quoted(value, quote) : (PYTHON_WORDS[`${value}`] ?? `${value}`),
  key: (key, { keyQuote, valueQuote }, form) => (form === 'arguments' ? key : quoted(key, keyQuote || valueQuote)),
};

/** A notation, with the quote marks that one place in a file uses. */
export interface Style {
  notation: Notation;
  keyQuote: string;
  valueQuote: string;
}

export function writeValue(value: Writable, style: Style): string {
  if (value instanceof Verbatim) return value.text;
  if (Array.isArray(value)) return `[${value.map((item) => writeValue(item, style)).join(', ')}]`;
  if (!isRecord(value)) return style.notation.scalar(value, style.valueQuote);
  const members = Object.entries(value).map(([key, inner]) => writeMember(key, inner, 'braces', style));
  const pad = members.length === 0 || style.notation === PYTHON_NOTATION ? '' : ' ';
  return `{${pad}${members.join(', ')}${pad}}`;
}

export function writeKey(key: string, form: ObjectNode['form'], style: Style): string {
  return `${style.notation.key(key, style, form)}${form === 'arguments' ? '=' : (style.notation.separator ?? ': ')}`;
}

export function writeMember(key: string, value: Writable, form: ObjectNode['form'], style: Style): string {
  return `${writeKey(key, form, style)}${writeValue(value, style)}`;
}
