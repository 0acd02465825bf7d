import {
  asks,
  assistant,
  casesAt,
  chat,
  closed,
  image,
  pastLimit,
  STRING,
  times,
  tool,
  turns,
  twin,
  user,
  withPort,
} from './twins';

const claude = (model: string) => ({ ...chat(model), max_tokens: 900 });
const own = (fields: object = {}) => ({ name: 'book', input_schema: withPort(STRING), ...fields });
const schema = (input_schema: unknown, rest = {}) => ({ tools: [own({ input_schema, ...rest })] });
const strict = (input_schema: unknown) => schema(input_schema, { strict: true });
const strictPort = (port: unknown, rest?: object) => strict(closed({ port }, rest));
const ports = (count: number, port: object) => Object.fromEntries(times(count, (n) => [`p${n}`, port]));
const text = (value: unknown, rest = {}) => ({ type: 'text', text: value, ...rest });
const marked = (ttl?: unknown) => text('Ferries.', { cache_control: { type: 'ephemeral', ttl } });
const use = (id: unknown, input: unknown = {}) => ({ type: 'tool_use', id, name: 'book', input });
const result = (id: unknown) => ({ type: 'tool_result', tool_use_id: id, content: 'Done.' });
const says = (role: string, ...content: unknown[]) => ({ role, content });
const round = (id: unknown, input?: unknown) => [says('assistant', use(id, input)), says('user', result(id))];
const media = (type: string, media_type: unknown) =>
  asks({ type, source: { type: 'base64', media_type, data: 'AAAA' } });
const beta = (name: string) => twin(undefined, `anthropic-beta: ${name}-2026-01-01`);
const edits = (type: string) => ({ context_management: { edits: [{ type }] } });
const NULLABLE = { type: ['string', 'null'] };

export const ANTHROPIC = [
  ...casesAt(
    'https://api.anthropic.com/v1/messages',
    claude('claude-opus-5'),
    ['tool-root', 'error', schema({ type: twin(undefined, 'object') })],
    ['root-keyword', 'error', schema(twin(closed({}, { oneOf: [STRING] }), withPort({ oneOf: [STRING] })))],
    ['property-name', 'warning', schema(twin(closed({ 'port[]': STRING }), withPort(STRING)))],
    ['open-object', 'error', strictPort(STRING, { additionalProperties: twin(true, false) })],
    ['strict-bound', 'error', schema(closed({ seats: { type: 'integer', minimum: 1 } }), { strict: twin(true) })],
    ['strict-keyword', 'warning', strictPort({ ...STRING, maxLength: twin(9) })],
    ['strict-min-items', 'warning', strictPort({ type: 'array', items: STRING, minItems: twin(2, 1) })],
    ['strict-one-of', 'warning', strictPort(twin({ oneOf: [STRING] }, { anyOf: [STRING] }))],
    ['strict-format', 'warning', strictPort({ ...STRING, format: twin('binary', 'uri') })],
    ['strict-untyped', 'error', strictPort(twin(true, STRING))],
    [
      'strict-cycle',
      'error',
      strictPort({ $ref: '#/$defs/a' }, { $defs: { a: closed({ next: twin({ $ref: '#/$defs/a' }, STRING) }) } }),
    ],
    ['strict-external-ref', 'warning', strictPort({ $ref: twin('port.json', '#/$defs/a') }, { $defs: { a: STRING } })],
    ['strict-optional-count', 'error', strict(closed(ports(25, STRING), { required: twin([], ['p0']) }))],
    ['strict-union-count', 'error', strict(twin(closed(ports(17, NULLABLE)), closed(ports(16, NULLABLE))))],
    [
      'strict-tool-count',
      'error',
      { tools: pastLimit(20, (n) => ({ name: `t${n}`, strict: true, input_schema: closed({}) })) },
    ],
    ['tool-name', 'error', { tools: [own({ name: twin('ferry.book', 'ferry-book') })] }],
    ['repeated-tool', 'error', { tools: [own(), own({ name: twin('book', 'cancel') })] }],
    ['tool-shape', 'error', { tools: [twin(tool(), own())] }],
    ['cache-mark-count', 'error', { system: pastLimit(4, () => marked()) }],
    ['cache-mark-order', 'error', { system: [marked(twin('5m', '1h')), marked('1h')] }],
    ['blank-stop', 'warning', { stop_sequences: [twin('\n', 'END')] }],
    ['blank-text', 'error', asks(text(twin(' ', 'Hi')))],
    ['blank-reply-text', 'warning', { system: [text(twin('', 'Be brief.'))] }],
    ['empty-message', 'error', turns({ role: 'user', content: twin('', 'Hi') })],
    ['empty-reply', 'warning', turns(user, { role: 'assistant', content: twin([], 'Hi') }, user)],
    ['no-messages', 'warning', turns(twin(undefined, user))],
    ['prefill', 'error', { ...turns(user, assistant), model: twin('claude-opus-5', 'claude-haiku-4-5') }],
    [
      'prefill-space',
      'error',
      { ...turns(user, { ...assistant, content: twin('At ', 'At') }), model: 'claude-haiku-4-5' },
    ],
    ['call-id', 'error', turns(user, ...round(twin('book:0', 'book_0')))],
    [
      'repeated-id-in-turn',
      'error',
      turns(user, says('assistant', use('a'), use(twin('a', 'b'))), says('user', result('a'), result(twin('a', 'b')))),
    ],
    ['repeated-id', 'warning', turns(user, ...round('a'), ...round(twin('a', 'b')))],
    ['call-input', 'error', turns(user, ...round('a', twin('{}', {})))],
    [
      'result-order',
      'warning',
      turns(user, says('assistant', use('a')), says('user', twin(text('Here.')), result('a'))),
    ],
    ['chat-part', 'error', asks(twin(image()))],
    ['chat-message-field', 'warning', turns({ ...user, name: twin('office') })],
    ['image-type', 'error', media('image', twin('image/jpg', 'image/jpeg'))],
    ['file-type', 'warning', media('document', twin('text/csv', 'application/pdf'))],
    ['chat-field', 'error', { seed: twin(1) }],
    ['chat-stop', 'error', { stop: twin(['END']) }],
    ['chat-format', 'error', { response_format: twin({ type: 'json_object' }) }],
    ['unknown-field', 'warning', { labels: twin({ app: 'ferry' }) }],
    [
      'between-tools-effort',
      'warning',
      {
        model: 'claude-sonnet-5-5',
        thinking: { type: 'between_tools' },
        output_config: { effort: twin('max', 'high') },
      },
    ],
    ['version-header', 'error', {}, twin(undefined, 'anthropic-version: 2023-06-01')],
    ['beta-context-management', 'warning', edits('clear_tool_uses_20250919'), beta('context-management')],
    ['beta-compact', 'warning', edits('compact_20260112'), beta('compact')],
    ['beta-mcp-client', 'warning', { mcp_servers: [{ type: 'url', name: 'ferries' }] }, beta('mcp-client')],
    ['beta-message-threads', 'warning', { thread: { type: 'create' } }, beta('message-threads')],
    [
      'beta-server-side-fallback',
      'warning',
      { fallbacks: [{ model: 'claude-haiku-4-5' }] },
      beta('server-side-fallback'),
    ],
    ['beta-resumption', 'warning', { resumption: {} }, beta('resumption')],
    ['beta-task-budgets', 'warning', { output_config: { task_budget: { total: 90000 } } }, beta('task-budgets')],
  ),
  ...casesAt(
    'https://bedrock-runtime.us-east-1.amazonaws.com/model/us.anthropic.claude-opus-5/invoke',
    { anthropic_version: 'bedrock-2023-05-31', max_tokens: 900, ...turns(user) },
    [
      'body-beta',
      'warning',
      { ...edits('clear_tool_uses_20250919'), anthropic_beta: twin(undefined, ['context-management-2025-06-27']) },
    ],
  ),
];
