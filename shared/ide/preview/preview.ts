import { publicUrl } from '../../base/credentials';
import { defineMessages, render } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { ResolvedWorkspace } from '../../config/workspace';
import { build, UnsupportedOptionError } from '../../lint/build-request';
import { isWarningOrError } from '../../lint/engine/severity';
import { startingOutput } from '../../lint/fixes/intents';
import { PROTOCOLS } from '../../protocols/registry';
import { isProtocolField } from '../../protocols/request-protocol';
import type { Lines } from '../../syntax/lines';
import { JAVASCRIPT_NOTATION, PYTHON_NOTATION, type Style, writeKey, writeValue } from '../../syntax/notation';
import { isRecord, type JsonValue, type ObjectNode, Verbatim, type Writable } from '../../syntax/tree';
import { fenced, literal, withCodeSpans } from '../markdown';
import { withoutSecrets, withVariables } from './secrets';

const messages = defineMessages('preview', {
  title: '{model} on {host}, {protocol}',
  body: 'Body',
  fields: 'The config maps to these fields.',
  addsMessage: 'The calls below add one message.',
  addsLimit: 'The calls below add one message, and `max_tokens`, which the protocol requires.',
  noRequest: 'No request can be built',
});

const WIDTH = 88;
const UNKNOWN_BASE_URL = 'https://llm.example.com/v1';
const PYTHON_STYLE: Style = { notation: PYTHON_NOTATION, keyQuote: '"', valueQuote: '"' };
const TYPESCRIPT_STYLE: Style = { notation: JAVASCRIPT_NOTATION, keyQuote: '', valueQuote: "'" };

interface Sample {
  call: ResolvedCall;
  baseUrl: string;
  model: string;
  isStream: boolean;
  /** The wire fields, with one user turn. */
  body: Record<string, JsonValue>;
}

function layOut(value: Writable, style: Style, unit: string, indent = '', form: ObjectNode['form'] = 'braces'): string {
  const flat = writeValue(value, style);
  if (!isRecord(value) || (indent !== '' && flat.length + indent.length < WIDTH - 24)) return flat;
  const inner = indent + unit;
  const lines = Object.entries(value).map(([key, item]) =>
    key === '...'
      ? `${inner}...${layOut(item, style, unit, inner)},`
      : `${inner}${writeKey(key, form, style)}${layOut(item, style, unit, inner)},`,
  );
  return form === 'arguments' ? `(\n${lines.join('\n')}\n)` : `{\n${lines.join('\n')}\n${indent}}`;
}

const shellWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

function curl({ call, baseUrl, model, isStream, body }: Sample): string {
  const { protocol, capabilities } = call;
  const headers = ['Content-Type: application/json', ...protocol.headers].map((header) =>
    header.replace('$KEY', `$${capabilities.dialect.keyVariable}`),
  );
  // NUL cannot stand in JSON unescaped, so these marks cannot be confused with the user's text.
  const json = JSON.stringify(
    withoutSecrets(body, (variable) => `\0${variable}\0`),
    null,
    2,
  );
  const data = shellWord(json).replace(/\\u0000(\w+)\\u0000/g, (_, variable) => `'"$${variable}"'`);
  const url = shellWord(baseUrl + protocol.pathFor(model, isStream));
  return [`curl${isStream ? ' -N' : ''} ${url}`, ...headers.map((header) => `-H "${header}"`), `-d ${data}`].join(
    ' \\\n  ',
  );
}

/** The arguments, with the fields that the SDK does not know gathered under `extraKey`. */
function argumentsOf({ call, body, model }: Sample, extraKey: string): Record<string, JsonValue> {
  const { protocol, capabilities } = call;
  const sdk = PROTOCOLS[capabilities.adapter].sdk;
  const entries = Object.entries(sdk.argumentsOf?.(body, model) ?? body);
  const isOwn = ([key]: [string, JsonValue]): boolean => !sdk.hasExtraBody || isProtocolField(protocol, key);
  const extra = entries.filter((entry) => !isOwn(entry));
  return Object.fromEntries([
    ...entries.filter(isOwn),
    ...(extra.length > 0 ? [[extraKey, Object.fromEntries(extra)]] : []),
  ]);
}

function python(sample: Sample): string {
  const { adapter, dialect } = sample.call.capabilities;
  const refer = (variable: string): Verbatim => new Verbatim(`os.environ["${variable}"]`);
  const values = withoutSecrets(argumentsOf(sample, 'extra_body'), refer);
  const areKeywords = Object.keys(values as object).every((key) => /^[a-z]\w*$/i.test(key));
  const args = areKeywords
    ? layOut(values, PYTHON_STYLE, '    ', '', 'arguments')
    : `(**${layOut(values, PYTHON_STYLE, '    ')})`;
  const code = PROTOCOLS[adapter].sdk.python({
    url: writeValue(sample.baseUrl, PYTHON_STYLE),
    key: refer(dialect.keyVariable).text,
    args,
    isStream: sample.isStream,
  });
  return code.includes('os.environ') ? `import os\n${code}` : code;
}

function camelCased(value: JsonValue): JsonValue {
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()),
      camelCased(item),
    ]),
  );
}

function typescript(sample: Sample): string {
  const { adapter, dialect } = sample.call.capabilities;
  const sdk = PROTOCOLS[adapter].sdk;
  const refer = (variable: string): Verbatim => new Verbatim(`process.env.${variable}`);
  // The SDK's types reject the vendor's own fields, unless they are in a spread.
  const values = argumentsOf(sample, '...');
  const args = layOut(withoutSecrets(sdk.isCamelCased ? camelCased(values) : values, refer), TYPESCRIPT_STYLE, '  ');
  return sdk.typescript({
    url: writeValue(sample.baseUrl, TYPESCRIPT_STYLE),
    key: refer(dialect.keyVariable).text,
    args,
    isStream: sample.isStream,
  });
}

/** The body that a config maps to, and the same call for curl, Python and TypeScript, as Markdown. */
export function previewOf(call: ResolvedCall, fields: Record<string, JsonValue>): string {
  const { site, protocol, capabilities } = call;
  const { key, sample: turns } = protocol.conversation;
  const model = withVariables(site.model?.at?.text ?? '') as string;
  const isLimitMissing = protocol.expectsOutputLimit === true && !('max_tokens' in fields);
  const sample: Sample = {
    call,
    model,
    baseUrl: publicUrl(site.url?.value ?? capabilities.endpoint.baseUrl ?? UNKNOWN_BASE_URL),
    isStream: fields.stream === true || call.get('stream')?.value === true,
    body: { ...fields, ...(isLimitMissing && { max_tokens: startingOutput(call) }), [key]: turns },
  };
  return [
    `# ${render(messages.title({ model: literal(model), host: capabilities.dialect.name, protocol: call.protocolName }))}`,
    `## ${render(messages.body())}`,
    render(messages.fields(), isLimitMissing ? messages.addsLimit() : messages.addsMessage()),
    fenced(JSON.stringify(withVariables(fields), null, 2), 'json'),
    '## curl',
    fenced(curl(sample), 'sh'),
    '## Python',
    fenced(python(sample), 'python'),
    '## TypeScript',
    `${fenced(typescript(sample), 'typescript')}\n`,
  ].join('\n\n');
}

/** The preview of one config in a file, or why there is none. */
export function previewConfig(site: CallSite, lines: Lines, workspace: ResolvedWorkspace): string {
  try {
    const { call, body } = build(site, lines, workspace);
    return previewOf(call, body);
  } catch (error) {
    if (!(error instanceof UnsupportedOptionError)) throw error;
    return `# ${render(messages.noRequest())}\n\n${error.findings
      .filter(isWarningOrError)
      .map(({ message }) => `- ${withCodeSpans(message)}\n`)
      .join('')}`;
  }
}
