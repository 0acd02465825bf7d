// One use of the library for each package that it loads lazily. The same text runs in every runtime.
import { EventStreamCodec } from '@smithy/eventstream-codec';
import { decodeUtf8, encodeUtf8 } from '../../shared/base/bytes';

export const REPLY = {
  choices: [{ index: 0, message: { role: 'assistant', content: 'Hello' }, finish_reason: 'stop' }],
};
export const FAULTY_CONFIG = { dialect: 'kimi', model: 'kimi-k3', thinking: { mode: 'disabled' } };

function awsFrame(type: string, payload: object): number[] {
  const headers = { ':event-type': { type: 'string', value: type } } as const;
  return [
    ...new EventStreamCodec(decodeUtf8, encodeUtf8).encode({ headers, body: encodeUtf8(JSON.stringify(payload)) }),
  ];
}

const AWS_STREAM = [
  ...awsFrame('messageStart', { role: 'assistant' }),
  ...awsFrame('contentBlockDelta', { contentBlockIndex: 0, delta: { text: 'Héllo' } }),
  ...awsFrame('messageStop', { stopReason: 'end_turn' }),
];
const HAR_CONTENT = { encoding: 'base64', text: Buffer.from(JSON.stringify(REPLY)).toString('base64') };
const HAR = { log: { entries: [{ request: { url: '/v1/chat/completions' }, response: { content: HAR_CONTENT } }] } };
const YAML = 'dialect: kimi\nmodel: kimi-k3\nthinking:\n  mode: disabled\n';
const PYTHON = 'client.chat.completions.create(model="gpt-5.5", messages=[], temperature=0.2)';
const TYPESCRIPT = "client.chat.completions.create({ model: 'gpt-5.5' as const, messages: [], temperature: 0.2 });";
const BYTES_IN_PYTHON = `b'${JSON.stringify(REPLY).replace('Hello', 'H\\xc3\\xa9llo')}'`;
const GEMINI_IMAGE = String.raw`GenerateContentResponse(candidates=[Candidate(content=Content(parts=[Part(inline_data=Blob(data=b'\x89PNG', mime_type='image/png'))], role='model'), finish_reason='STOP')])`;

const json = JSON.stringify;
const findingsIn = (text: string, options: object): string => `lint(${json(text)}, ${json(options)}).length`;

/** Each is an expression with its expected value. */
const CASES: Record<string, [string, unknown]> = {
  normalize: [`normalize(${json(REPLY)})[0].content`, 'Hello'],
  buildRequest: ["buildRequest({ dialect: 'deepseek', model: 'deepseek-v4-pro' }).body.model", 'deepseek-v4-pro'],
  json: [findingsIn(json(FAULTY_CONFIG), { filename: 'a.json' }), 1],
  yaml: [findingsIn(YAML, { filename: 'a.yaml' }), 1],
  python: [findingsIn(PYTHON, { filename: 'a.py' }), 1],
  typescript: [findingsIn(TYPESCRIPT, { filename: 'a.ts' }), 1],
  ignore: [findingsIn(YAML, { filename: 'old/a.yaml', workspace: { ignore: ['old/'] } }), 0],
  schema: [
    `normalize(${json(REPLY).replace('Hello', '[]')}, { schema: { type: 'object' } })[0].findings.map(({ code }) => code)`,
    ['schema-violation'],
  ],
  awsEventStream: [`normalize(new Uint8Array(${json(AWS_STREAM)}))[0].content`, 'Héllo'],
  base64Decoding: [`normalize(${json(json(HAR))})[0].content`, 'Hello'],
  base64Encoding: [`JSON.stringify(normalize(${json(GEMINI_IMAGE)})[0].parts).includes('iVBORw==')`, true],
  pythonBytes: [`normalize(${json(BYTES_IN_PYTHON)})[0].content`, 'Héllo'],
};

export const IMPORTED = '{ buildRequest, lint, normalize }';

/** A statement that prints the results as JSON. */
export const EXERCISE = `console.log(JSON.stringify({
${Object.entries(CASES)
  .map(([name, [expression]]) => `  ${name}: ${expression},`)
  .join('\n')}
}));`;

export const EXPECTED = Object.fromEntries(Object.entries(CASES).map(([name, [, value]]) => [name, value]));
