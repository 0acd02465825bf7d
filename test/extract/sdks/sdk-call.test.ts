import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { checkFindings, checkFix, WITH_RETIRED_MODELS } from '../../lint/checks';

const codesOf = (filename: string, text: string) =>
  lint(text, { filename, ...WITH_RETIRED_MODELS })
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, code }) => `${severity} ${code}`);

describe('Python', () => {
  const python = (args: string, before = '', host = 'api.deepseek.com') =>
    `from openai import OpenAI\nclient = OpenAI(base_url='https://${host}')\n${before}\nclient.chat.completions.create(${args})\n`;
  const flash = (args: string, before?: string) => python(`model='deepseek-flash', messages=m, ${args}`, before);

  test.each([
    [flash('temperature=0.2'), 'warning ignored-sampling'],
    [flash("temperature=0.2, extra_body={'thinking': {'type': 'disabled'}}")],
    [flash('temperature=0.2, extra_body=extra')],
    [flash('temperature=0.2, **kwargs')],
    [flash("reasoning_effort='medium', **kwargs"), 'warning effort-alias'],
    [flash('temperature=T', 'T: float = 0.2'), 'warning ignored-sampling'],
    [flash('temperature=T', 'T = 0.2\nif x:\n    T = None')],
    [flash('temperature=T', 'T = 0.2\nfor a, T in y: pass')],
    [flash('temperature=T', 'T = 0.2\ndef f(T=1): pass'), 'warning ignored-sampling'],
    [flash('temperature=0.2 * 2')],
    [flash('temperature=0.2, extra_body=E', "E = {}\nE['thinking'] = off")],
    [flash('**P', "P = {'tool_choice': 'required'}"), 'error forced-tool'],
    [flash('**P', "P = {'tool_choice': 'required'}\nturn_off(P)")],
    [flash("temperature=0.2, thinking={'type': 'disabled'}"), 'error dropped-option'],
    [python("model=f'kimi-{v}', temperature=0.2", '', 'api.moonshot.ai/v1')],
    [python("model='kimi-k3', temperature=0.2", '', 'llm.example.test')],
    [python("model='qwen3-32b', messages=m", '', 'dashscope.aliyuncs.com'), 'error stream-only'],
    [python("model='qwen3-32b', messages=m", '', 'dashscope.aliyuncs.com').replace('.create', '.stream')],
    [
      "c = OpenAI(base_url=os.environ['U'])\nc.chat.completions.create(model='kimi-k3', n=2)",
      'warning refused-sampling',
    ],
    ["c = OpenAI()\nc.responses.create(model='gpt-5.5', input=x, temperature=0)", 'error refused-sampling'],
    ["c = ZhipuAI()\nc.chat.completions.create(model='glm-5.3', thinking={'type': 'disabled'})"],
    ["Anthropic().beta.messages.create(model='claude-opus-5', top_k=5)", 'error refused-sampling'],
    [
      "with OpenAI(base_url='https://api.moonshot.ai/v1') as c:\n  c.with_options(timeout=5).chat.completions.create(model='kimi-k3', n=2)",
      'error refused-sampling',
    ],
    [
      python(
        "model='gpt-5.5', reasoning_effort='high', top_p=0.2, extra_body={'reasoning_effort': 'none'}",
        '',
        'api.openai.com/v1',
      ),
    ],
    [
      python(
        "model='gpt-5.5', reasoning_effort='none', top_p=0.2, extra_body={'reasoning_effort': 'high'}",
        '',
        'api.openai.com/v1',
      ),
      'error refused-sampling',
    ],
    [flash('extra_body=dict(enable_thinking=False)'), 'warning foreign-field'],
    [flash('**P', "P = dict(tool_choice='required')"), 'error forced-tool'],
    [flash('**P', "P = dict(base, tool_choice='required')")],
    [flash('**P', "P = {'tool_choice': 'required'}\nQ = P\nQ.clear()")],
    [flash('temperature=0.2', "client.base_url = 'http://localhost:4000'")],
    ["c = OpenAI()\nc.base_url = url\nc.responses.create(model='gpt-5.5', top_p=0)", 'warning refused-sampling'],
    ["import openai\nc = wrap(x)\nc.chat.completions.create(model='glm-5', thinking={'type': 'disabled'})"],
    [
      "c = OpenAI(base_url=os.getenv('U', 'https://dashscope.aliyuncs.com/compatible-mode/v1'))\nc.chat.completions.create(model='kimi-k2.6', top_p=0.1)",
    ],
    ["client.messages.create(body='Hi', to=number)"],
  ])('%s', (text, ...codes) => expect(codesOf('a.py', text)).toEqual(codes));

  test('each client has its own host', () => {
    checkFindings(
      'a.py',
      `
      class A:
          def __init__(self):
              self.client = AsyncOpenAI(base_url=KIMI)
          async def ask(self):
              await self.client.chat.completions.create(model="kimi-k2.6", top_p=0.1)
                                                                           ^^^^^^^^^ error refused-sampling
      KIMI = "https://api.moonshot.ai/v1"
      def b():
          client = openai.OpenAI(base_url="https://dashscope.aliyuncs.com/compatible-mode/v1")
          client.chat.completions.create(model="kimi-k2.6", top_p=0.1)
      def c():
          client = openai.OpenAI(base_url=KIMI)
          client.chat.completions.create(model="kimi-k2.6", top_p=0.1)
                                                            ^^^^^^^^^ error refused-sampling`,
    );
  });

  test.each([
    ['thinking=pick(x)', "extra_body={'thinking': pick(x)}"],
    ["thinking=t, extra_body={'user_id': 1}", "extra_body={'user_id': 1, 'thinking': t}"],
    ["thinking=dict(type='disabled')", "extra_body={'thinking': dict(type='disabled')}"],
    ['extra_body=dict(enable_thinking=False)', "extra_body=dict(thinking={'type': 'disabled'})"],
    ['enable_thinking=False', "extra_body={'thinking': {'type': 'disabled'}}"],
    ['temperature=0.2, **{}, stream=True'.replace(', **{}', ''), 'stream=True'],
  ])('fixes %s', (before, after) => checkFix('a.py', flash(before), flash(after)));

  test('a fix speaks Python', () => {
    const call = (rest: string) => python(`\n    model='qwen3-32b',  # small\n${rest}`, '', 'dashscope.aliyuncs.com');
    checkFix('a.py', call(''), call("    extra_body={'enable_thinking': False},\n"), 'Turn thinking off');
  });
});

describe('TypeScript and JavaScript', () => {
  const call = (options: string, before = '') =>
    `const client: OpenAI = new OpenAI({ baseURL: \`https://api.deepseek.com\` });\n${before}\nawait client.chat.completions.create(${options});\n`;
  const flash = (options: string, before?: string) => call(`{ model: 'deepseek-flash', messages, ${options} }`, before);

  test.each([
    [flash('temperature: 0.2'), 'warning ignored-sampling'],
    [flash("temperature: 0.2, thinking: { type: 'disabled' as const }")],
    [flash('temperature: 0.2, ...rest')],
    [flash('temperature: 0.2, [key]: value')],
    [flash('temperature', 'const temperature = 0.2;'), 'warning ignored-sampling'],
    [flash('temperature', 'let temperature = 0.2; temperature += 1;')],
    [flash('temperature', 'const temperature = 0.2; function f({ temperature }) {}'), 'warning ignored-sampling'],
    [flash('temperature: undefined')],
    [flash("tool_choice: 'required', thinking: { type: 'enabled' }, ...rest"), 'warning forced-tool'],
    [
      call("{ ...rest, model: 'deepseek-flash', tool_choice: 'required', thinking: { type: 'enabled' } }"),
      'error forced-tool',
    ],
    [call('body', "const body = { model: 'deepseek-flash', temperature: 0 };\n(body as any).thinking = off;")],
    [
      "import Claude from '@anthropic-ai/sdk'; new Claude().messages.create({ model: 'claude-opus-5', top_k: 5 });",
      'error refused-sampling',
    ],
    [flash("extra_body: { thinking: { type: 'disabled' } }"), 'warning literal-extra-body'],
    [
      call('body as any', "const body = { model: 'deepseek-flash', tool_choice: 'required' } satisfies B;"),
      'error forced-tool',
    ],
    [
      "class A { private c = new Anthropic(); f() { return this.c.messages.stream({ model: 'claude-opus-5', top_k: 5 }); } }",
      'error refused-sampling',
    ],
    [
      "const A = () => <b onClick={() => ai?.responses.create({ model: 'gpt-5.5', top_p: 0.1 })} />;",
      'warning refused-sampling',
    ],
  ])('%s', (text, ...codes) => expect(codesOf('a.tsx', text)).toEqual(codes));

  test.each([
    flash("tool_choice: 'required'", 'const same = <T>(x: T) => x;'),
    flash("tool_choice: 'required'", 'const count = <number>y;'),
    flash("tool_choice: 'required'").replace('.create(', '.parse<Tide>(<any>'),
    flash("tool_choice: 'required'").replace('client.chat.completions.create', '($& as any)'),
    flash("tool_choice: 'required'").replace('client.chat', '(client as any).chat'),
  ])('%s', (text) => expect(codesOf('a.ts', text)).toEqual(['error forced-tool']));

  test.each([
    [
      String.raw`extra_body: { stop: ['\u{1F600}', '\b', '\0'], seed }`,
      String.raw`stop: ['\u{1F600}', '\b', '\0'], seed: seed`,
      '',
    ],
    ["extra_body: { stop: [\n'\\0'] }", "stop: ['\\0']", ''],
    ['enable_thinking: false', "thinking: { type: 'disabled' }", ''],
    ["...rest, reasoning_effort: 'medium'", "...rest, reasoning_effort: 'high'", ''],
    ['reasoning_effort', "reasoning_effort: 'high'", "export const reasoning_effort = 'medium';"],
    ['presence_penalty: 1, ...rest', '...rest', ''],
    ["extra_body: { thinking: { type: 'disabled' } }", "thinking: { type: 'disabled' }", ''],
  ])('fixes %s', (before, after, above) => checkFix('a.js', flash(before, above), flash(after, above)));
});

test.each([
  ['a later assignment', 'c = OpenAI(base_url=KIMI)\nCALL\nc = OpenAI(base_url=OWN)', ['error']],
  ['an earlier one', 'c = OpenAI(base_url=KIMI)\nc = OpenAI(base_url=OWN)\nCALL', []],
  ['one in a branch', 'c = OpenAI(base_url=OWN)\nif x:\n  c = OpenAI(base_url=KIMI)\nCALL', ['warning']],
  ['one later in a loop', 'c = OpenAI(base_url=KIMI)\nfor x in y:\n  CALL\n  c = OpenAI(base_url=OWN)', ['warning']],
  ['a gateway as the default', "c = OpenAI(base_url=os.getenv('URL', OWN))\nCALL", []],
])("a client's host, with %s", (_, template, severities) => {
  const text = template
    .replace('CALL', "c.chat.completions.create(model='kimi-k3', top_p=0.1)")
    .replace('KIMI', "'https://api.moonshot.ai/v1'")
    .replace('OWN', "'http://localhost:8000/v1'");
  expect(lint(text, { filename: 'a.py' }).map(({ severity }) => severity)).toEqual(severities);
});
