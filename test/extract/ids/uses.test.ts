import { describe, expect, test } from 'vitest';
import { hover, lint } from '../../../shared';
import { checkFindings, checkFix, isWarningOrError, withCursor } from '../../lint/checks';

const codesIn = (filename: string, text: string) =>
  lint(text, { filename })
    .filter(isWarningOrError)
    .map(({ code }) => code);

describe('a use of a retired id is reported', () => {
  test.each([
    ['main.go', 'const defaultModel = "gpt-4"'],
    ['main.go', 'var Chat string = "gpt-4"'],
    ['main.go', 'flag.StringVar(&chat, "chat", "gpt-4", "Which one answers")'],
    ['main.go', 'request := Request{Model: "gpt-4", MaxOutputTokens: 100}'],
    ['Bot.java', 'var options = Options.builder().model("gpt-4").build();'],
    ['Bot.java', 'String body = "{\\"model\\": \\"gpt-4\\", \\"n\\": 1}";'],
    ['Bot.cs', 'public string Model { get; set; } = "gpt-4";'],
    ['Bot.cs', 'var client = ai.AsChatClient(config["Chat"] ?? "gpt-4");'],
    ['bot.rs', `const MODEL: &'static str = "gpt-4";`],
    ['bot.rb', `model = ENV.fetch('MODEL', 'gpt-4')`],
    ['bot.php', `$body = ['model' => 'gpt-4'];`],
    ['bot.py', 'def ask(text: str, model: str | None = "gpt-4"): ...'],
    ['bot.py', 'name = os.getenv("NAME") or "gpt-4"'],
    ['bot.py', 'chosen = "gpt-4" if careful else other'],
    ['bot.py', 'parser.add_argument("--model", default="gpt-4", choices=["gpt-4", "o1"])'],
    ['bot.py', 'agent = Agent(model=Chat(id="gpt-4"))'],
    ['bot.py', 'run(["aider", "--model", "gpt-4"])'],
    ['bot.py', 'MODEL = "o1"'],
    ['bot.py', 'ROLES = {"draft": "gpt-4", "check": "claude-sonnet-4-6"}'],
    ['bot.ts', `const chosen = isCareful\n  ? other\n  : 'gpt-4';`],
    ['bot.ts', 'fetch(`https://generativelanguage.googleapis.com/v1beta/models/gemini-2.0-flash:generateContent`);'],
    ['page.html', `<p>It's here.</p><script>const model = 'gpt-4';</script>`],
    ['run.sh', 'python bot.py --model gpt-4 --verbose'],
    ['run.sh', 'echo "${MODEL:-gpt-4}"'],
    ['Dockerfile', 'ENV CHAT_MODEL gpt-4'],
    ['.env.local', '\uFEFFKEY=\r\nMODEL=gpt-4\r\n'],
    ['app.properties', 'chat.model.name=gpt-4'],
    ['config.toml.example', '[llm]\nname = "gpt-4"'],
    ['compose.yaml', 'environment:\n  - "LLM=gpt-4"'],
    ['deploy.yaml', 'env:\n  - name: CHAT_MODEL\n    value: gpt-4'],
    ['workflow.yml', 'inputs:\n  model:\n    default: gpt-4'],
    ['application.yml', 'model: ${CHAT_MODEL:gpt-4}'],
    ['flow.json', '{"model": {"value": "gpt-4", "cachedResultName": "gpt-4"}}'],
    ['app.config', '<add key="Model" value="gpt-4" />'],
    ['reviewer.md', '---\nmodel: gpt-4\n---\nIt was written for gpt-4.\n\nmodel: gpt-4\n'],
    ['tests/try_it.py', 'ask(model="gpt-4")'],
  ])('%s: %s', (filename, text) => {
    expect(codesIn(filename, text)).toEqual(['retired-model']);
  });
});

describe('a mention is not', () => {
  test.each([
    ['main.go', '// model = "gpt-4"\n/* model = "gpt-4" */'],
    ['main.go', 'const (\n  GPT4 = "gpt-4"\n  GPT4Turbo = "gpt-4-turbo"\n  O1Mini = "o1-mini"\n)'],
    ['main.go', 'switch model {\ncase "gpt-4", "o1-mini":\n}'],
    ['Bot.java', 'enum Known { GPT_4("gpt-4"), GPT_4_TURBO("gpt-4-turbo"), O1_MINI("o1-mini") }'],
    ['Bot.java', 'if ("gpt-4".equals(model)) log.info("gpt-4");'],
    ['bot.py', '"""Call it with model="gpt-4"."""\n# model = "gpt-4"'],
    ['bot.py', 'PRICES = {"gpt-4": 30}\nprice = PRICES["gpt-4"] or PRICES.get("gpt-4")'],
    ['bot.py', 'if model == "gpt-4" or model in ("o1-mini",) or "gpt-4" in model: ...'],
    ['bot.py', 'FALLBACKS = {"o1-mini": "gpt-4"}'],
    ['bot.py', 'def count_tokens(text, model="gpt-4"): ...'],
    ['bot.py', 'shelf = "o1"\nindex_name = "gpt-4"'],
    ['bot.py', 'raise ValueError("Pass --model gpt-4")'],
    ['bot.ts', `type Model = 'gpt-4' | 'o1-mini';`],
    ['bot.ts', `const menu = [{ model: 'gpt-4', label: 'Big' }, { model: 'o1-mini', label: 'Small' }];`],
    ['bot.tsx', '<input name="model" placeholder="gpt-4" />'],
    ['page.html', '<pre>model = "gpt-4"</pre>'],
    ['.env', '# MODEL=gpt-4'],
    ['menu.yaml', 'models:\n  - gpt-4\n  - name: o1-mini'],
    ['pom.xml', '<artifactId>deepseek-chat</artifactId>'],
    ['reply.json', '{"model": "gpt-4", "usage": {"total_tokens": 9}}'],
    ['results/run.json', '{"judge_model": "gpt-4"}'],
    ['llm_cache.json', '{"a1": {"model": "gpt-4"}}'],
    ['bot.ts', `const menu = [{ id: 'openai/gpt-4', name: 'Big' }];`],
    ['README.md', '```\nMODEL=gpt-4\n```'],
    ['app.log', 'model=gpt-4'],
    ['bot_test.go', 'func TestAsk(t *testing.T) { ask(Request{Model: "gpt-4"}) }'],
  ])('%s: %s', (filename, text) => {
    expect(lint(text, { filename })).toEqual([]);
  });
});

describe('the host', () => {
  test.each([
    ['a gateway in the same section', 'app.ini', '[a]\nmodel=gpt-4\nbase_url=https://llm.example.com/v1', false],
    ['a gateway in another section', 'app.ini', '[a]\nmodel=gpt-4\n[b]\nbase_url=https://llm.example.com/v1', true],
    ['a gateway in another entry', 'app.yaml', '- model: gpt-4\n- name: b\n  api_base: https://x.example/v1', true],
    ['a gateway further up', 'bot.go', 'config.BaseURL = "https://llm.example.com/v1"\n\nask("gpt-4")', false],
    ['the application’s own URL', '.env', 'API_BASE_URL=http://localhost:8000/api/v1\nMODEL=gpt-4', true],
    ['another vendor’s URL', '.env', 'DEEPSEEK_BASE_URL=https://x.example/v1\nOPENAI_MODEL=gpt-4', true],
    ['a URL in help text', 'bot.go', 'flag("base_url", "such as https://x.example/v1")\n\nask("gpt-4")', true],
    ['a cloud’s client', 'Bot.cs', 'var ai = new AzureOpenAIClient(url);\n\nai.GetChatClient("gpt-4");', false],
    ['a cloud’s prefix', '.env', 'MODEL=azure/gpt-4', false],
    ['the maker’s prefix', '.env', 'MODEL=openai/gpt-4', true],
    ['a gateway that spells ids so', '.env', 'URL=https://openrouter.ai/api/v1\nMODEL=openai/gpt-4', false],
    ['none, for an open model', '.env', 'MODEL=qwen3-235b-a22b', false],
    ['the maker, for an open model', '.env', 'MODEL=dashscope/qwen3-235b-a22b', true],
  ])('%s', (_, filename, text, isReported) => {
    expect(codesIn(filename, text)).toEqual(isReported ? ['retired-model'] : []);
  });
});

test('the id is marked without its prefix, and the fix keeps the prefix', () => {
  checkFindings(
    'bot.rb',
    `
    PLANNER = "anthropic:messages:claude-3-7-sonnet-20250219"
                                  ^^^^^^^^^^^^^^^^^^^^^^^^^^ warning retired-model
    MODEL = "claude-sonet-4-6"
             ^^^^^^^^^^^^^^^^ warning unknown-model
    `,
  );
  checkFix('.env', 'MODEL=openai:gpt-4 # careful\n', 'MODEL=openai:gpt-5.6-sol # careful\n');
});

test('another tool’s spelling of an id is no typo', () => {
  expect(codesIn('flow.vf', '{"model": "claude-sonnet-4.6", "judgeModel": "claude-haiku-4.5"}')).toEqual([]);
});

test('rows of data are left alone', () => {
  const rows = Array.from({ length: 30 }, (_, index) => ({ question: index, model: 'gpt-4' }));
  expect(codesIn('answers.json', JSON.stringify(rows))).toEqual([]);
});

test('a bundle is left alone', () => {
  expect(codesIn('index.js', `${'a();'.repeat(20_000)}b({model:"gpt-4"});`)).toEqual([]);
});

test('an id that a call has is marked once', () => {
  const text = 'MODEL = "gpt-4"\nclient.chat.completions.create(model=MODEL, messages=history, temperature=0)';
  expect(codesIn('bot.py', text)).toEqual(['retired-model']);
});

test('a comment suppresses the finding', () => {
  expect(codesIn('.env', 'MODEL=gpt-4 # llm-dialect-disable-line retired-model')).toEqual([]);
});

test('an id that the workspace file declares is found', () => {
  const workspace = { models: [{ dialect: 'openai', model: 'ferry-chat', serves: 'gpt-4' }] };
  expect(lint('MODEL=ferry-chat', { filename: '.env', workspace })).toMatchObject([{ code: 'retired-model' }]);
});

test.each([
  ['main.go', 'const model = "gpt|-4"'],
  ['NOTES.txt', 'We left gpt|-4 in spring.'],
])('hover in %s shows the model', (filename, marked) => {
  expect(hover(...withCursor(marked), { filename })?.markdown).toContain('2026-10-23');
});

test('a short id in prose gets no hover', () => {
  expect(hover(...withCursor('Row o|1 is empty.'), { filename: 'NOTES.txt' })).toBeUndefined();
});
