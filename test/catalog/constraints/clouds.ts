import { casesAt, chat, pastLimit, STRING, turns, twin, withPort } from './twins';

const GOOGLE = 'https://generativelanguage.googleapis.com/v1beta';
const gemini = (model: string, method = 'generateContent') => `${GOOGLE}/models/${model}:${method}`;
const parts = (role: string, ...list: unknown[]) => ({ role, parts: list });
const question = parts('user', { text: 'When is the next ferry?' });
const ASK = { contents: [question] };
const declares = (fields: object) => ({ functionDeclarations: [{ name: 'book', ...fields }] });
const port = (schema: unknown) => ({ tools: [declares({ parameters: withPort(schema) })] });
const config = (generationConfig: object) => ({ generationConfig });
const JSON_TYPE = { responseMimeType: 'application/json' };
const LOGPROBS = config({ responseLogprobs: twin(true) });
const called = (response: unknown) => ({
  contents: [
    question,
    parts('model', { functionCall: { name: 'book', args: {} }, thoughtSignature: 'AAAA' }),
    parts('user', { functionResponse: { name: 'book', response } }),
  ],
});

const converse = (model: string, method = 'converse') =>
  `https://bedrock-runtime.us-east-1.amazonaws.com/model/${model}/${method}`;
const says = (role: string, ...content: unknown[]) => ({ role, content });
const user = (...content: unknown[]) => says('user', { text: 'When is the next ferry?' }, ...content);
const tools = (fields: object = {}) => ({
  tools: [{ toolSpec: { name: 'book', inputSchema: { json: withPort(STRING) }, ...fields } }],
});
const loop = (toolUseId: unknown, ...content: unknown[]) => ({
  ...turns(
    user(),
    says('assistant', { toolUse: { toolUseId, name: 'book', input: {} } }),
    says('user', { toolResult: { toolUseId, content } }),
  ),
  toolConfig: tools(),
});
const BYTES = { bytes: 'AAAA' };
const S3 = twin({ s3Location: { uri: 's3://ferries/times.pdf' } }, BYTES);
const document = (name: unknown, source: unknown = BYTES) => ({ document: { name, format: 'pdf', source } });

export const CLOUDS = [
  ...casesAt(
    gemini('gemini-3.8-flash'),
    ASK,
    ['keyword', 'error', port({ ...STRING, const: twin('Doolin') })],
    ['other-keyword', 'warning', port({ ...STRING, deprecated: twin(true) })],
    ['type-list', 'error', port({ type: twin(['string', 'null'], 'string') })],
    ['array-items', 'error', port({ type: 'ARRAY', items: twin(undefined, STRING) })],
    [
      'output-array-items',
      'warning',
      config({ ...JSON_TYPE, responseSchema: { type: 'array', items: twin(undefined, STRING) } }),
    ],
    ['enum-value', 'warning', port({ ...STRING, enum: [twin(1, '1')] })],
    ['undeclared', 'warning', port({ ...withPort(STRING), required: [twin('time', 'port')] })],
    ['tool-name', 'warning', { tools: [declares({ name: twin('1book', 'ferry.book') })] }],
    [
      'two-schemas',
      'warning',
      { tools: [declares({ parametersJsonSchema: withPort(STRING), parameters: twin(withPort(STRING)) })] },
    ],
    [
      'mixed-tools',
      'warning',
      {
        tools: [declares({}), { googleSearch: {} }],
        toolConfig: twin(undefined, { includeServerSideToolInvocations: true }),
      },
    ],
    ['cached-content', 'warning', { cachedContent: 'cachedContents/a', tools: twin([declares({})]) }],
    ['empty-parts', 'warning', { contents: [twin(parts('user')), question] }],
    ['no-messages', 'warning', { contents: [twin(undefined, question)] }],
    ['call-input', 'warning', called(twin('Done.', { result: 'Done.' }))],
    [
      'schema-without-type',
      'warning',
      config({ responseSchema: STRING, responseMimeType: twin(undefined, 'application/json') }),
    ],
    ['penalties', 'warning', config({ presencePenalty: twin(0.5) })],
    ['logprobs', 'warning', LOGPROBS],
    ['prefill', 'warning', { contents: [question, twin(parts('model', { text: 'At' }))] }],
  ),
  ...casesAt(
    gemini('gemini-2.0-flash', 'streamGenerateContent'),
    ASK,
    ['logprobs-streaming', 'warning', LOGPROBS],
    ['json-with-tools', 'warning', { ...config(JSON_TYPE), tools: twin([declares({})]) }],
  ),
  ...casesAt(gemini('gemma-3-27b-it'), ASK, ['system', 'warning', { systemInstruction: twin(question) }]),
  ...casesAt('https://aiplatform.googleapis.com/v1/publishers/google/models/gemini-3.8-flash:generateContent', ASK, [
    'keyword',
    'warning',
    port(twin({ const: 'Doolin' }, { type: 'object', additionalProperties: false })),
  ]),
  ...casesAt(
    `${GOOGLE}/openai/chat/completions`,
    chat('gemini-3.8-flash'),
    ['chat-field', 'error', { store: twin(false) }],
    ['unknown-field', 'warning', { labels: twin({ app: 'ferry' }) }],
  ),
  ...casesAt(
    converse('us.amazon.nova-pro-v1:0'),
    turns(user()),
    ['tool-config', 'error', { ...loop('a', { text: 'Done.' }), toolConfig: twin(undefined, tools()) }],
    ['tool-name', 'warning', { toolConfig: tools({ name: twin('ferry.book', 'book') }) }],
    ['tool-description', 'warning', { toolConfig: tools({ description: twin('') }) }],
    ['call-id', 'warning', loop(twin('a|b', 'a.b'), { text: 'Done.' })],
    ['blank-text', 'warning', turns(user({ text: twin('', 'Hi') }))],
    ['empty-message', 'warning', turns(user(), says('assistant', twin(undefined, { text: 'Hi' })), user())],
    ['first-turn', 'warning', turns(twin(says('assistant', { text: 'Hi' })), user())],
    ['document-name', 'error', turns(user(document(twin('times.pdf', 'times'))))],
    ['repeated-document', 'warning', turns(user(document('a'), document(twin('a', 'b'))))],
    ['document-count', 'warning', turns({ role: 'user', content: pastLimit(5, (n) => document(`d${n}`)) })],
    ['s3-result', 'warning', loop('a', document('a', S3))],
  ),
  ...casesAt(
    converse('us.anthropic.claude-opus-5'),
    {},
    ['video', 'error', turns(user(twin({ video: { format: 'mp4', source: BYTES } })))],
    ['s3-source', 'warning', turns(user(document('a', S3)))],
  ),
  ...casesAt(converse('us.meta.llama4-scout-17b-instruct-v1:0', 'converse-stream'), turns(user()), [
    'streamed-tools',
    'warning',
    { toolConfig: twin(tools()) },
  ]),
];
