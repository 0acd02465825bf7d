import { inBackticks } from '../../base/format';
import { allOf, defineMessages, render } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import type { ResolvedCall } from '../../calls/resolved-call';
import { pathOf } from '../../catalog/path';
import type { ResolvedWorkspace } from '../../config/workspace';
import { build, UnsupportedOptionError } from '../../lint/build-request';
import { isWarningOrError } from '../../lint/engine/severity';
import { startingOutput } from '../../lint/fixes/intents';
import { PROTOCOLS } from '../../protocols/registry';
import { type SdkLanguage, SPREAD } from '../../protocols/sdk-sample';
import type { Lines } from '../../syntax/lines';
import { JAVASCRIPT_NOTATION, PYTHON_NOTATION, type Style, writeKey, writeValue } from '../../syntax/notation';
import { isRecord, type JsonValue, type ObjectNode, Verbatim, type Writable } from '../../syntax/tree';
import { fenced, literal, withCodeSpans } from '../markdown';
import { sdkArguments } from './sdk-arguments';
import { urlWithoutSecrets, withoutSecrets, withVariables } from './secrets';

const messages = defineMessages('preview', {
  title: '{model} on {host}, {protocol}',
  body: 'Body',
  fields: 'The config maps to these fields.',
  addsMessage: 'The calls below add one message.',
  addsLimit: 'The calls below add one message, and `max_tokens`, which the protocol requires.',
  unsent: 'This SDK cannot send {fields}. Use curl for the whole request.',
  noSdk: 'This protocol has no official SDK for this language. Send the request above with `fetch`.',
  noRequest: 'No request can be built',
});

const WIDTH = 88;
const UNKNOWN_BASE_URL = 'https://llm.example.com/v1';
const PYTHON_STYLE: Style = { notation: PYTHON_NOTATION, keyQuote: '"', valueQuote: '"' };
const TYPESCRIPT_STYLE: Style = { notation: JAVASCRIPT_NOTATION, keyQuote: '', valueQuote: "'" };

interface Sample {
  call: ResolvedCall;
  baseUrl: string;
  path: string;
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
    key === SPREAD
      ? `${inner}...(${layOut(item, style, unit, inner)} as object),`
      : `${inner}${writeKey(key, form, style)}${layOut(item, style, unit, inner)},`,
  );
  return form === 'arguments' ? `(\n${lines.join('\n')}\n)` : `{\n${lines.join('\n')}\n${indent}}`;
}

const shellWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

function curl({ call, baseUrl, path, isStream, body }: Sample): string {
  const { protocol, capabilities } = call;
  const streaming = isStream && protocol.streamHeader ? [protocol.streamHeader] : [];
  const headers = [
    'Content-Type: application/json',
    ...(capabilities.endpoint.headers ?? protocol.headers),
    ...streaming,
  ].map((header) => header.replace('$KEY', `$${capabilities.dialect.keyVariable}`));
  // NUL cannot stand in JSON unescaped, so these marks cannot be confused with the user's text.
  const json = JSON.stringify(
    withoutSecrets(body, (variable) => `\0${variable}\0`),
    null,
    2,
  );
  const data = shellWord(json).replace(/\\u0000(\w+)\\u0000/g, (_, variable) => `'"$${variable}"'`);
  const url = shellWord(baseUrl + path);
  return [`curl${isStream ? ' -N' : ''} ${url}`, ...headers.map((header) => `-H "${header}"`), `-d ${data}`].join(
    ' \\\n  ',
  );
}

const LANGUAGES = {
  python: { style: PYTHON_STYLE, refer: (variable: string): Verbatim => new Verbatim(`os.environ["${variable}"]`) },
  typescript: {
    style: TYPESCRIPT_STYLE,
    refer: (variable: string): Verbatim => new Verbatim(`process.env.${variable}`),
  },
};

function pythonArguments(values: Writable): string {
  const areKeywords = Object.keys(values as object).every((key) => /^[a-z]\w*$/i.test(key));
  return areKeywords
    ? layOut(values, PYTHON_STYLE, '    ', '', 'arguments')
    : `(**${layOut(values, PYTHON_STYLE, '    ')})`;
}

/** The call with an official SDK, and a note on the fields that it cannot send. */
function sdkSection({ call, body, model, baseUrl, path, isStream }: Sample, language: SdkLanguage): string[] {
  const { adapter, dialect } = call.capabilities;
  const write = PROTOCOLS[adapter].sdk[language];
  if (!write) return [render(messages.noSdk())];
  const { style, refer } = LANGUAGES[language];
  const { values, unsent } = sdkArguments(call, body, model, language);
  const shown = withoutSecrets(values, refer);
  const code = write({
    url: writeValue(baseUrl, style),
    path,
    key: refer(dialect.keyVariable).text,
    args: language === 'python' ? pythonArguments(shown) : layOut(shown, style, '  '),
    isStream,
    maxTokens: typeof body.max_tokens === 'number' ? body.max_tokens : undefined,
  });
  const note = withCodeSpans(render(messages.unsent({ fields: allOf(unsent.map(inBackticks)) })));
  return [
    ...(unsent.length > 0 ? [note] : []),
    fenced(language === 'python' && code.includes('os.environ') ? `import os\n${code}` : code, language),
  ];
}

/** The body that a config maps to, and the same call for curl, Python and TypeScript, as Markdown. */
export function previewOf(call: ResolvedCall, fields: Record<string, JsonValue>): string {
  const { site, protocol, capabilities } = call;
  const { key, sample: turns } = protocol.conversation;
  const { model } = withVariables({ model: site.model?.at?.text ?? '' }) as { model: string };
  const isLimitMissing = protocol.expectsOutputLimit === true && !('max_tokens' in fields);
  const sample: Sample = {
    call,
    model,
    baseUrl: urlWithoutSecrets(site.url?.value ?? capabilities.endpoint.baseUrl ?? UNKNOWN_BASE_URL),
    path: pathOf(capabilities, model, call.streams),
    isStream: call.streams,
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
    ...sdkSection(sample, 'python'),
    '## TypeScript',
    ...sdkSection(sample, 'typescript'),
  ]
    .join('\n\n')
    .concat('\n');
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
