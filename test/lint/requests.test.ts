import { describe, expect, test } from 'vitest';
import { lint } from '../../shared';
import { checkFindings, checkFix, verdictsOf } from './checks';

const URLS = {
  deepseek: 'https://api.deepseek.com/chat/completions',
  deepseekResponses: 'https://api.deepseek.com/responses',
  kimi: 'https://api.moonshot.cn/v1/chat/completions',
  qwen: 'https://dashscope.aliyuncs.com/compatible-mode/v1/chat/completions',
  qwenUs: 'https://dashscope-us.aliyuncs.com/compatible-mode/v1/chat/completions',
  qwenResponses: 'https://dashscope.aliyuncs.com/compatible-mode/v1/responses',
  openrouter: 'https://openrouter.ai/api/v1/chat/completions',
  cerebras: 'https://api.cerebras.ai/v1/chat/completions',
  minimax: 'https://api.minimaxi.com/v1/chat/completions',
  openai: 'https://api.openai.com/v1/chat/completions',
  responses: 'https://api.openai.com/v1/responses',
  anthropic: 'https://api.anthropic.com/v1/messages?beta=true',
  gemini: 'https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:streamGenerateContent?alt=sse',
  compatible: 'https://generativelanguage.googleapis.com/v1beta/openai/chat/completions',
  bedrock: 'https://bedrock-runtime.us-east-1.amazonaws.com/model/amazon.nova-lite-v1%3A0/converse',
  cohere: 'https://api.cohere.com/v2/chat',
  ollama: 'http://localhost:11434/api/chat',
  unknown: 'https://llm.example.test/v1/chat/completions',
  none: undefined,
};
const user = { role: 'user', content: 'High tide?' };
const call = (...ids: string[]) => ({
  role: 'assistant',
  tool_calls: ids.map((id) => ({ id, function: { name: 'tides' } })),
});
const result = (id: string) => ({ role: 'tool', tool_call_id: id, content: '06:40' });
const tools = [{ type: 'function', function: { name: 'tides' } }];
const chat = (model: string, rest: object = {}) => ({ model, messages: [user], ...rest });
const claude = (model: string, rest: object = {}) => chat(`claude-${model}`, { max_tokens: 9000, ...rest });
const blocks = (role: string, ...content: object[]) => ({ role, content });
const [use, used] = [
  { type: 'tool_use', id: 'a' },
  { type: 'tool_result', tool_use_id: 'a' },
];
const parts = (role: string, ...list: object[]) => ({ role, parts: list });
const [asks, geminiCall, geminiResult] = [
  parts('user', { text: 'Tide?' }),
  { functionCall: { name: 'tides' } },
  { functionResponse: { name: 'tides' } },
];
const [item, output] = [
  { type: 'function_call', id: 'fc', call_id: 'a' },
  { type: 'function_call_output', call_id: 'a' },
];

const CASES: [keyof typeof URLS, object, ...string[]][] = [
  ['deepseek', chat('deepseek-flash', { reasoning_effort: 'ultra' }), 'warning effort-alias /reasoning_effort'],
  [
    'deepseek',
    chat('deepseek-flash', { thinking: { type: 'disabled' }, reasoning_effort: 'low' }),
    'warning conflicting-options /reasoning_effort',
  ],
  [
    'deepseek',
    chat('deepseek-flash', { thinking: { type: 'enabled', budget_tokens: 9 } }),
    'warning foreign-field /thinking/budget_tokens',
  ],
  ['deepseek', chat('deepseek-flash', { reasoning_efort: 'low' }), 'warning foreign-field /reasoning_efort'],
  ['deepseek', chat('deepseek-flash', { top_k: 5, user_id: 'u', logprobs: true })],
  [
    'qwen',
    chat('qwen3.7-plus', { thinking: { type: 'enabled', budget_tokens: 9 } }),
    'warning foreign-field /thinking',
  ],
  ['qwen', chat('qwen3.7-plus', { enable_thinking: 'false' }), 'error invalid-value /enable_thinking'],
  ['qwen', chat('qwen3.8-max', { reasoning_effort: 'none', tool_choice: 'required' })],
  ['qwen', chat('qwen3-14b'), 'error stream-only '],
  [
    'minimax',
    chat('MiniMax-M2.7', { thinking: { type: 'disabled' } }),
    'warning cannot-disable-thinking /thinking/type',
  ],
  ['minimax', chat('MiniMax-M4', { thinking: { type: 'disabled' } }), 'error cannot-disable-thinking /thinking/type'],
  ['openai', chat('o3', { max_tokens: 9 }), 'error foreign-field /max_tokens'],
  ['openai', chat('gpt-4o', { max_tokens: 9, reasoning_effort: 'low' }), 'error unsupported-effort /reasoning_effort'],
  ['openai', chat('gpt-5.4', { tools, reasoning_effort: 'none', temperature: 0 })],
  [
    'openai',
    chat('gpt-5.4-2026-03-05', { tools, reasoning_effort: 'low' }),
    'warning tools-with-thinking /reasoning_effort',
  ],
  ['responses', { model: 'gpt-5', input: 'Hi', max_tokens: 99 }, 'error foreign-field /max_tokens'],
  ['anthropic', claude('haiku-4-5', { thinking: { type: 'adaptive' } }), 'error invalid-value /thinking/type'],
  ['anthropic', claude('haiku-4-5', { thinking: { type: 'enabled' } }), 'error thinking-needs-level /thinking/type'],
  [
    'anthropic',
    claude('haiku-4-5', { thinking: { budget_tokens: 2000 } }),
    'error missing-field /thinking/budget_tokens',
  ],
  ['anthropic', claude('opus-4-6', { thinking: { type: 'adaptive' }, tool_choice: { type: 'any' } })],
  ['anthropic', claude('opus-4-6', { messages: [{ role: 'system' }, user] }), 'error unknown-role /messages/0/role'],
  [
    'gemini',
    { contents: [asks], generation_config: { thinking_config: { thinking_level: 'minimal' } } },
    'error unsupported-effort /generation_config/thinking_config/thinking_level',
  ],
  [
    'gemini',
    {
      contents: [asks],
      generationConfig: { temperature: '0.5', thinkingConfig: { thinkingLevel: 'low', thinkingBudget: 99 } },
    },
    'error conflicting-options /generationConfig/thinkingConfig/thinkingBudget',
  ],
  [
    'compatible',
    chat('gemini-2.5-flash', {
      reasoning_effort: 'low',
      extra_body: { google: { thinking_config: { include_thoughts: true } } },
    }),
  ],
  ['deepseek', chat('deepseek-flash', { reasoning_effort: 'none', tool_choice: 'required', temperature: 0.2 })],
  ['qwenUs', chat('qwen3-235b-a22b', { stream: false })],
  [
    'qwen',
    chat('qwen3.8-max', { enable_thinking: true, reasoning_effort: 'none' }),
    'warning conflicting-options /reasoning_effort',
  ],
  ['qwen', chat('qwen3.8-flash', { thinking_budget: 900_000 }), 'warning budget-out-of-range /thinking_budget'],
  ['qwenResponses', { model: 'qwen3.8-max', input: 'Hi', tools, tool_choice: 'required' }],
  [
    'qwenResponses',
    { model: 'qwen3.8-max', input: 'Hi', tools: [...tools, ...tools], tool_choice: 'required' },
    'error forced-tool /tool_choice',
  ],
  ['anthropic', claude('opus-4-8', { max_tokens: 0 })],
  ['anthropic', claude('haiku-4-5', { thinking: { type: 'enabled', budget_tokens: 9000 }, tools })],
  [
    'anthropic',
    claude('haiku-4-5', { thinking: { type: 'enabled', budget_tokens: 9000 } }),
    'error budget-out-of-range /thinking/budget_tokens',
  ],
  ['anthropic', claude('haiku-4-5', { tool_choice: 'required' }), 'error invalid-value /tool_choice'],
  ['anthropic', claude('haiku-4-5', { tool_choice: { type: '{{choice}}' } })],
  ['openrouter', chat('a/b', { include_reasoning: true })],
  ['cerebras', chat('gpt-oss-120b', { reasoning_format: 'parsed' })],
  ['openai', chat('gpt-5.5', { logprobs: true }), 'error refused-field /logprobs'],
  ['openai', chat('gpt-5.5', { logprobs: false })],
  ['openai', chat('gpt-5.5', { logprobs: true, reasoning_effort: 'none' })],
  [
    'compatible',
    chat('models/gemini-2.5-pro', { reasoning_effort: 'none' }),
    'error cannot-disable-thinking /reasoning_effort',
  ],
  [
    'anthropic',
    claude('opus-4-8', { thinking: { type: 'adaptive', effort: 'low' } }),
    'error foreign-field /thinking/effort',
  ],
  ['gemini', { contents: [asks], thinkingConfig: { thinkingLevel: 'LOW' } }, 'warning foreign-field /thinkingConfig'],
  [
    'gemini',
    { contents: [asks], generationConfig: { max_tokens: 5 } },
    'warning foreign-field /generationConfig/max_tokens',
  ],
  ['responses', chat('gpt-5'), 'error missing-field /messages'],
  ['qwen', chat('qwen3-32b', { extra_body: { enable_thinking: false } }), 'error literal-extra-body /extra_body'],
  ['kimi', chat('kimi-k2.6', { enable_thinking: false, temperature: 0.6 }), 'error foreign-field /enable_thinking'],
  [
    'deepseek',
    chat('deepseek-flash', { enable_thinking: false, temperature: 0 }),
    'warning foreign-field /enable_thinking',
  ],
  [
    'deepseek',
    chat('deepseek-flash', { enable_thinking: true, temperature: 0 }),
    'warning foreign-field /enable_thinking',
    'warning ignored-sampling /temperature',
  ],
  [
    'anthropic',
    claude('haiku-4-5', { thinking: { type: 'enabled', budgetTokens: 2000 } }),
    'error foreign-field /thinking/budgetTokens',
  ],
  ['ollama', chat('tide', { think: 5 }), 'error invalid-value /think'],
  ['unknown', chat('kimi-k3', { temperature: 0.1, enable_thinking: false, thinking: true })],
  ['none', chat('kimi-k3', { temperature: 0.1 }), 'warning refused-sampling /temperature'],

  [
    'deepseek',
    chat('deepseek-flash', { tools, messages: [user, call('a'), result('a'), call('b'), result('b')] }),
    'error reasoning-not-replayed /messages/1',
  ],
  [
    'deepseek',
    chat('deepseek-flash', { tools, messages: [user, { role: 'assistant', content: 'Hi' }, user] }),
    'warning reasoning-not-replayed /messages/1',
  ],
  ['deepseek', chat('deepseek-flash', { messages: [user, { role: 'assistant', content: 'Hi' }, user] })],
  [
    'kimi',
    chat('kimi-k2.6', { messages: [user, call('a'), result('a'), user] }),
    'error reasoning-not-replayed /messages/1',
  ],
  ['deepseek', chat('deepseek-flash', { messages: [user, call('a'), result('a')] })],
  [
    'kimi',
    chat('kimi-k2.6', { messages: [user, { ...call('a'), reasoning: 'Look.' }, result('a')] }),
    'error reasoning-not-replayed /messages/1',
  ],
  [
    'gemini',
    { contents: [asks, parts('model', { ...geminiCall, thoughtSignature: '' }), parts('user', geminiResult)] },
    'error missing-signature /contents/1/parts/0',
  ],
  ['none', chat('gpt-4o', { messages: [user, call('a')] })],
  ['openai', chat('gpt-4o', { messages: [user, call('a')] }), 'error missing-tool-result /messages/1/tool_calls/0'],
  ['none', chat('vicuna', { messages: [{ role: 'human' }, { role: 'gpt' }] })],
  ['kimi', chat('kimi-k2.6', { thinking: { type: 'disabled' }, messages: [user, call('a'), result('a')] })],
  ['minimax', chat('MiniMax-M3', { messages: [user, { ...call('a'), content: '<think>Look.</think>' }, result('a')] })],
  [
    'unknown',
    chat('m', { messages: [user, call('a', 'b'), result('b'), user] }),
    'error missing-tool-result /messages/1/tool_calls/0',
  ],
  [
    'unknown',
    chat('m', { messages: [user, call('a'), user, result('a')] }),
    'error missing-tool-result /messages/1/tool_calls/0',
  ],
  ['none', chat('m', { messages: [user, call('a'), result('x')] }), 'error missing-tool-call /messages/2'],
  ['unknown', chat('m', { messages: [user, call('{{id}}'), result('x')] })],
  ['cohere', chat('m', { messages: [user, result('a')] }), 'error missing-tool-call /messages/1'],
  ['ollama', chat('m', { messages: [user, { role: 'tool' }] }), 'warning missing-tool-call /messages/1'],
  [
    'anthropic',
    claude('opus-5', { messages: [user, blocks('assistant', use), user] }),
    'error missing-tool-result /messages/1/content/0',
  ],
  [
    'anthropic',
    claude('opus-5', {
      messages: [user, blocks('assistant', { type: 'thinking', signature: '' }, use), blocks('user', used)],
    }),
    'error missing-signature /messages/1/content/0',
  ],
  [
    'bedrock',
    { messages: [blocks('user', { toolResult: { toolUseId: 'a' } })] },
    'error missing-tool-call /messages/0/content/0',
  ],
  ['gemini', { contents: [asks, parts('model', geminiCall), parts('user', geminiResult), asks] }],
  [
    'gemini',
    {
      contents: [
        asks,
        parts('model', { ...geminiCall, thought_signature: 's' }, geminiCall),
        parts('user', geminiResult),
      ],
    },
    'error missing-tool-result /contents/1/parts/1',
  ],
  ['gemini', { cachedContent: 'c', contents: [parts('user', geminiResult)] }],
  [
    'compatible',
    chat('gemini-3.8-flash', { messages: [user, call('a'), result('a')] }),
    'error missing-signature /messages/1/tool_calls/0',
  ],
  ['responses', { model: 'gpt-5', input: [user, item, { role: 'assistant' }, output] }],
  [
    'deepseekResponses',
    { model: 'deepseek-flash', input: [user, item, { role: 'assistant' }, output] },
    'error missing-tool-result /input/1',
  ],
  [
    'responses',
    { model: 'gpt-5', input: [{ type: 'reasoning', id: 'rs' }, { ...item, id: undefined }, output] },
    'error orphaned-reasoning /input/0',
  ],
  ['responses', { model: 'gpt-5', input: [{ type: 'item_reference', id: 'fc' }, output] }],
  ['responses', { model: 'gpt-5', conversation: 'c', input: [output] }],
];

test.each(CASES)('%s %j', (host, body, ...verdicts) => expect(verdictsOf(body, { url: URLS[host] })).toEqual(verdicts));

test('without a URL, the message says that the host was assumed', () => {
  expect(lint(JSON.stringify(chat('kimi-k3', { n: 2 })), { filename: 'a.json' })[0].message).toContain(
    'assumes that Kimi serves the model',
  );
});

test('a switch is respelled whole, and a model that takes no budget keeps thinking', () => {
  const body = (model: string, rest: string) => `{ "model": "${model}", ${rest}, "messages": [] }`;
  checkFix(
    { filename: 'a.json', url: URLS.qwen },
    body('qwen-plus', '"thinking": { "type": "enabled", "budget_tokens": 99 }'),
    body('qwen-plus', '"enable_thinking": true, "thinking_budget": 99'),
  );
  checkFix(
    { filename: 'a.json', url: URLS.responses },
    body('gpt-5', '"max_tokens": 99'),
    body('gpt-5', '"max_output_tokens": 99'),
  );
  checkFix(
    'a.json',
    body('claude-opus-4-7', '"thinking": { "type": "enabled", "budget_tokens": 2000 }'),
    body('claude-opus-4-7', '"thinking": { "type": "adaptive" }'),
    'Remove `budget_tokens`',
  );
});

describe('where requests stand', () => {
  test('each line of a batch file', () => {
    checkFindings(
      'batch.jsonl',
      `
      {"custom_id":"a","url":"/v1/responses","body":{"model":"gpt-5","input":"Hi"}}
      {"custom_id":"b","url":"/v1/responses","body":{"model":"gpt-5","top_p":0.5,"input":"Hi"}}
                                                                     ^^^^^^^^^^^ warning refused-sampling
      {"custom_id":"c","params":{"model":"claude-opus-5","top_k":5,"messages":[]}}
                                                         ^^^^^^^^^ warning refused-sampling`,
    );
  });

  test('.http files, whose variables are not judged', () => {
    checkFindings(
      'api.http',
      `
      POST /v1/chat/completions HTTP/1.1
      Host: api.moonshot.ai

      { "model": "kimi-k3", "top_p": {{p}}, "n": 2, "messages": [] }
                                            ^^^^^^ error refused-sampling

      > {% client.test("ok") %}
      ### Another
      POST {{base}}/chat/completions

      { "model": "{{model}}", "temperature": 0.2, "messages": [] }`,
    );
  });

  test('a model in a URL is marked there, without the key', () => {
    checkFindings(
      'a.sh',
      `
      curl "https://generativelanguage.googleapis.com/v1beta/models/gemini-9:generateContent?key=abc" -d '{"contents":[]}'
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info unknown-model`,
    );
  });

  test.each([
    [
      `-d '{"model":"deepseek-flash","enable_thinking":false,"messages":[{"content":"it'\\''s"}]}'`,
      `"thinking": { "type": "disabled" }`,
    ],
    [
      `--data-raw="{\\"model\\":\\"deepseek-flash\\",\\"enable_thinking\\":false,\\"messages\\":$(cat "a b")}"`,
      `\\"thinking\\": { \\"type\\": \\"disabled\\" }`,
    ],
    [
      `--json $'{"model":"deepseek-flash",\\n"n":'"$N"$',"enable_thinking":false}'`,
      `"thinking": { "type": "disabled" }`,
    ],
    [
      `-d @- <<'EOF' | jq\n{"model":"deepseek-flash","enable_thinking":false}\nEOF`,
      `"thinking": { "type": "disabled" }`,
    ],
    [
      `-d "$(cat <<EOF\n{"model":"deepseek-flash","user":"$U","enable_thinking":false}\nEOF\n)"`,
      `"thinking": { "type": "disabled" }`,
    ],
  ])('a fix lands inside the quoting of curl %s', (data, respelled) => {
    const page = `Here curl isn't run.\r\n\r\n\`\`\`sh\r\n$ curl -sS -H 'A: b/c' \\\r\n  ${URLS.deepseek} ${data}\r\n\`\`\`\r\n`;
    checkFix(
      'notes.md',
      page,
      page.replace(/\\?"enable_thinking\\?":false/, () => respelled),
    );
  });

  test.each([`curl --url=${URLS.kimi}`, `curl --max-time $T ${URLS.kimi}`, `/usr/bin/curl --cacert a/b ${URLS.kimi}`])(
    '%s',
    (command) => {
      const findings = lint(`${command} -d '{"model":"kimi-k3","n":2}'`, { filename: 'a.sh' });
      expect(findings).toMatchObject([{ code: 'refused-sampling', severity: 'error' }]);
    },
  );

  test('a code block in a block quote keeps its marks', () => {
    const page = (line: string) =>
      `> ~~~sh\n> curl ${URLS.kimi} \\\n>   -d '{"model": "kimi-k3",\n${line}>   "messages": []}'\n> ~~~\n`;
    checkFix('a.md', page('>   "n": 2,\n'), page(''));
  });

  test('a command that is commented out is left alone', () => {
    expect(lint(`# curl ${URLS.kimi} -d '{"model":"kimi-k3","n":2}'`, { filename: 'a.sh' })).toEqual([]);
  });
});
