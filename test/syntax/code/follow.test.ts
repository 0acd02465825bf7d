import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { codesIn } from '../../extract/findings';
import { checkFix } from '../../lint/checks';

const CLIENT = 'client = OpenAI(base_url="https://api.moonshot.ai/v1")\n';
const create = (args) => `client.chat.completions.create(${args})`;
const CERTAIN = ['error refused-sampling'];
const BY_DEFAULT = ['warning refused-sampling'];

describe('Python', () => {
  const withModel = (model, before = '') => `${CLIENT}${before}\n${create(`model=${model}, top_p=0.5`)}\n`;

  test.each([
    ['os.getenv("MODEL", "kimi-k3")', '', BY_DEFAULT],
    ['os.environ.get("MODEL", default="kimi-k3")', '', BY_DEFAULT],
    ['os.getenv("MODEL") or "kimi-k3"', '', BY_DEFAULT],
    ['os.environ["MODEL"]', '', []],
    ['B', 'A = "kimi-k3"\nB = A', CERTAIN],
    ['A', 'A = B\nB = A', []],
    ['A', 'A = "kimi-k3"\nif fast:\n    A = other', []],
    ['CONFIG["model"]', 'CONFIG = {"model": "kimi-k3"}', CERTAIN],
    ['CONFIG["model"]', 'CONFIG = {"model": "kimi-k3"}\nCONFIG["model"] = other', []],
    ['Models.CODER', 'class Models:\n    CODER = "kimi-k3"', CERTAIN],
    ['s.model', 'class S(BaseSettings):\n    model: str = "kimi-k3"\ns = S()', BY_DEFAULT],
    ['s.model', 'class S(BaseSettings):\n    model: str = "kimi-k3"\ns = S(model=other)', []],
    ['pick()', 'def pick():\n    return "kimi-k3"', CERTAIN],
  ])('model=%s after %j', (model, before, expected) => {
    expect(codesIn('a.py', withModel(model, before))).toEqual(expected);
  });

  test('a finding that rests on a default says so, and stays a warning when strict', () => {
    const text = `${CLIENT}def ask(model="kimi-k3"):\n    ${create('model=model, top_p=0.5')}\n`;
    expect(lint(text, { filename: 'a.py', strict: true })).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('assumes the default value of `model`') },
    ]);
  });

  test('a branch that tests the model may never run with the default', () => {
    const text = `${CLIENT}def ask(model="kimi-k3"):\n    if is_old(model):\n        ${create('model=model, top_p=0.5')}\n`;
    expect(codesIn('a.py', text)).toEqual([]);
  });

  test('each class has its own fields', () => {
    const withField = (name, model) =>
      `class ${name}:\n    def __init__(self):\n        self.model = "${model}"\n    def ask(self):\n        ${create('model=self.model, top_p=0.5')}\n`;
    const findings = lint(CLIENT + withField('A', 'own-model') + withField('B', 'kimi-k3'), { filename: 'a.py' });
    expect(findings.map(({ code, range }) => [code, range.start.line])).toEqual([['refused-sampling', 10]]);
  });

  const inSteps = (steps) => `${CLIENT}params = {"model": "kimi-k3"}\n${steps}\n${create('**params')}\n`;

  test.each([
    ['params["top_p"] = 0.5', CERTAIN],
    ['params.update(top_p=0.5)', CERTAIN],
    ['params.update({"top_p": 0.5})', CERTAIN],
    ['params["top_p"] = 0.5\nparams.update(others)', BY_DEFAULT],
    ['params["top_p"] = 0.5\ndel params["top_p"]', []],
    ['params["top_p"] = 0.5\nif new:\n    params.pop("top_p")', []],
    ['params["top_p"] = 0.5\nadjust(params)', []],
    ['if old:\n    params["top_p"] = 0.5', []],
    ['if qwen:\n    params["enable_thinking"] = False', []],
  ])('a dict after %j', (steps, expected) => {
    expect(codesIn('a.py', inSteps(steps))).toEqual(expected);
  });

  test('a fix edits the statement that sets a key', () => {
    const text = inSteps('x = 1\nparams["top_p"] = 0.5');
    checkFix('a.py', text, inSteps('x = 1'), 'Remove `top_p`');
    checkFix('a.py', text, text.replace('0.5', '0.95'), 'Set `top_p` to 0.95');
  });

  test('a dead id is marked once, and its fix keeps the environment variable', () => {
    const text = `M = os.getenv("M", "deepseek-reasoner")\n${create('model=M')}\n${create('model=M, n=1')}\n`;
    const findings = lint(text, { filename: 'a.py' });
    expect(findings.map(({ code, range }) => [code, range.start.line])).toEqual([['retired-model', 0]]);
    checkFix('a.py', text, text.replace('deepseek-reasoner', 'deepseek-flash'));
  });
});

describe('TypeScript', () => {
  const client = "const client = new OpenAI({ baseURL: 'https://api.moonshot.ai/v1' });\n";

  test.each([
    [create("{ model: process.env.MODEL ?? 'kimi-k3', top_p: 0.5 }"), BY_DEFAULT],
    [`function ask({ model = 'kimi-k3' }) { ${create('{ model, top_p: 0.5 }')} }`, BY_DEFAULT],
    [`class A { private model = 'kimi-k3'; ask() { ${create('{ model: this.model, top_p: 0.5 }')} } }`, CERTAIN],
    [`enum M { Coder = 'kimi-k3' }\n${create('{ model: M.Coder, top_p: 0.5 }')}`, CERTAIN],
    [`const params = { model: 'kimi-k3' };\nparams.top_p = 0.5;\n${create('params')}`, CERTAIN],
    [`const params = { model: 'kimi-k3' };\nif (old) params.top_p = 0.5;\n${create('params')}`, []],
    [`const model = 'kimi-k3';\nfunction ask(model) { ${create('{ model, top_p: 0.5 }')} }`, []],
  ])('%s', (code, expected) => {
    expect(codesIn('a.ts', client + code)).toEqual(expected);
  });
});

describe('imports', () => {
  const inProject = (filename, text, files) => codesIn(filename, text, { readFile: (path) => files[path] });

  test.each([
    ['from settings import MODEL', 'MODEL', { 'settings.py': 'MODEL = "kimi-k3"' }],
    ['from ..core import settings', 'settings.MODEL', { '../core/settings.py': 'MODEL = "kimi-k3"' }],
    ['import app.settings as s', 's.MODEL', { '../app/settings.py': 'MODEL = "kimi-k3"' }],
    ['from app import MODEL', 'MODEL', { 'app/__init__.py': 'from .a import MODEL', 'app/a.py': 'MODEL = "kimi-k3"' }],
  ])('%s', (line, model, files) => {
    const text = `${line}\n${CLIENT}${create(`model=${model}, top_p=0.5`)}`;
    expect(inProject('a.py', text, files)).toEqual(CERTAIN);
    expect(inProject('a.py', text, {})).toEqual([]);
  });

  test('a client and a model from a TypeScript module', () => {
    const llm =
      "export const MODEL = 'kimi-k3';\nexport const client = new OpenAI({ baseURL: 'https://api.moonshot.ai/v1' });";
    const text = `import { client, MODEL } from './llm.js';\n${create('{ model: MODEL, top_p: 0.5 }')}`;
    expect(inProject('a.ts', text, { 'llm.ts': llm })).toEqual(CERTAIN);
  });

  test('a dead id in another file is not reported at the call', () => {
    const text = `from settings import MODEL\n${create('model=MODEL')}`;
    expect(inProject('a.py', text, { 'settings.py': 'MODEL = "deepseek-reasoner"' })).toEqual([]);
  });

  test('files that import each other end', () => {
    const text = `from b import MODEL\n${CLIENT}${create('model=MODEL, top_p=0.5')}`;
    expect(inProject('a.py', text, { 'b.py': 'from c import MODEL', 'c.py': 'from b import MODEL' })).toEqual([]);
  });
});
