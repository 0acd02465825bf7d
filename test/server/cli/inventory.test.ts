import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folderWith } from './folder';

const cells = (...sources: string[]) =>
  JSON.stringify({ cells: sources.map((source) => ({ cell_type: 'code', source })) }, null, 1);

describe('inventory', () => {
  const files = {
    '.env': 'MODEL=gpt-4o\nLOCAL_MODEL=qwen3-235b-a22b\nJUDGE_MODEL=azure/gpt-4\n',
    'main.go': '// Once gpt-3.5-turbo.\nconst a, model = 1, ask("gpt-4")\nvar other = ask("claude-sonnet-4-6")\n',
    'bot.llm.yaml': 'dialect: openai\nmodel: gpt-4\n',
    'try.ipynb': cells('pass', 'MODEL = "gpt-4"'),
  };

  test('JSON has each use and mention, at the id itself', () => {
    const { run, read } = folderWith(files);
    const places = JSON.parse(run('inventory --format json --today 2027-01-04').stdout);
    expect(
      places.map(({ file, role, model, dialect, status }) => `${file} ${role} ${model} ${dialect} ${status}`),
    ).toEqual([
      '.env use gpt-4o openai retiring',
      '.env use qwen3-235b-a22b null unknown',
      '.env use gpt-4 azure retired',
      'bot.llm.yaml use gpt-4 openai retired',
      'main.go mention gpt-3.5-turbo openai retired',
      'main.go use gpt-4 openai retired',
      'main.go use claude-sonnet-4-6 anthropic current',
      'try.ipynb use gpt-4 openai retired',
    ]);
    expect(places[0].date).toBe('2027-01-14');
    expect(places.at(-1).cell).toMatchObject({ index: 1, range: { start: { line: 0, character: 9 } } });
    for (const { file, model, range } of places)
      expect(String(read(file)).split('\n')[range.start.line].slice(range.start.character, range.end.character)).toBe(
        model,
      );
  });

  test('the table lists the worst first', () => {
    const { stdout, status } = folderWith(files).run('inventory --today 2027-01-04');
    const rows = stdout.split('\n').map((line) => line.split(/ {2,}/));
    expect(rows[1]).toEqual([
      'gpt-4',
      'openai',
      'retired 2026-10-23',
      '$30/$60',
      '3',
      'gpt-5.6-sol',
      'bot.llm.yaml:2:8',
    ]);
    expect(rows.slice(2, 6).map(([model]) => model)).toEqual([
      'gpt-4o',
      'gpt-4',
      'qwen3-235b-a22b',
      'claude-sonnet-4-6',
    ]);
    expect(stdout).toContain('2 models have ended');
    expect(status).toBe(0);
  });

  test('a damaged notebook is named', () => {
    const { stderr, status } = folderWith({ 'a.ipynb': '{"cells": [' }).run('inventory');
    expect([status, stderr]).toEqual([2, 'llm-dialect: a.ipynb: It is binary or damaged, and was skipped.\n']);
  });

  test('a path that does not exist is a usage error', () => {
    expect(folderWith({}).run('inventory gone')).toMatchObject({ status: 2, stdout: '' });
  });
});

describe('migrate', () => {
  const CALL =
    'from anthropic import Anthropic\nfrom settings import MODEL\n\nAnthropic().messages.create(\n    model=MODEL,  # careful\n    max_tokens=8000,\n    thinking={"type": "enabled", "budget_tokens": 2000},\n    messages=history,\n)\n';
  const files = {
    'settings.py': 'MODEL = "claude-opus-4-5"\r\n# Not claude-opus-4-5 any more.\r\n',
    'bot.py': CALL,
    '.env': 'API_KEY=hunter2hunter2\nMODEL=anthropic:claude-opus-4-5\nJUDGE_MODEL=azure/gpt-4\n',
    'try.ipynb': cells('MODEL = "claude-opus-4-5"'),
  };

  test('shows a diff without keys, and changes nothing', () => {
    const { run, read } = folderWith(files);
    const { stdout, status } = run('migrate');
    expect(stdout).toContain('--- .env\n@@ 2 @@\n-MODEL=anthropic:claude-opus-4-5\n+MODEL=anthropic:claude-opus-5-5\n');
    expect(stdout).toContain('3 uses would be replaced.');
    expect(stdout).not.toContain('hunter2');
    expect([status, String(read('.env'))]).toEqual([0, files['.env']]);
  });

  test('replaces every use, and mends the options of a call that imports the model', () => {
    const { run, read } = folderWith(files);
    expect(run('migrate --write').status).toBe(0);
    expect(String(read('settings.py'))).toBe(files['settings.py'].replace('4-5', '5-5'));
    expect(String(read('.env'))).toBe(files['.env'].replace('4-5', '5-5'));
    expect(String(read('try.ipynb'))).toBe(files['try.ipynb'].replace('4-5', '5-5'));
    expect(String(read('bot.py'))).toMatch(/# careful.*"adaptive"/s);
    expect(run('lint --max-warnings 0').status).toBe(0);
  });

  test('keeps thinking off where the old model had none', () => {
    const { run, read } = folderWith({ 'a.llm.yaml': 'dialect: openai\nmodel: gpt-4o\ntemperature: 0.2\n' });
    run('migrate --write');
    expect(String(read('a.llm.yaml'))).toMatch(/gpt-6-luna.*temperature: 0.2.*mode: disabled/s);
  });

  test.each([
    ['claude-sonnet-4-6', 'does not serve claude-sonnet-4-6'],
    ['gpt-4-turbo', 'gpt-4-turbo is retired'],
  ])('does not lead to %s', (to, reason) => {
    const { run, read } = folderWith({ '.env': 'MODEL=gpt-4' });
    const { stderr, status } = run(`migrate --from gpt-4 --to ${to} --write`);
    expect(stderr).toContain(reason);
    expect([status, String(read('.env'))]).toEqual([1, 'MODEL=gpt-4']);
  });

  test.each([
    ['a.go', 'ask("gpt-4", WithToken("3f9a0c1d77e24b5c"))', '3f9a'],
    ['a.ts', 'ask({ model: "gpt-4", apiKey: key ?? "9c1d7e52-4b7a" })', '9c1d'],
    ['a.sh', 'ask -u admin:Hunter2pass9 --model gpt-4', 'Hunter2'],
  ])('the diff of %s hides a credential on the changed line', (file, text, secret) => {
    const { stdout } = folderWith({ [file]: text }).run('migrate');
    expect(stdout).toMatch(/^-.*gpt-4.*\n\+.*gpt-5\.6-sol/m);
    expect(stdout).not.toContain(secret);
  });

  const OPENAI = 'from openai import OpenAI\nclient = OpenAI()\n';
  const ask = (model: string, options: string) =>
    `client.chat.completions.create(model="${model}", messages=m, ${options})\n`;

  test('keeps the options that another call shares, and says so', () => {
    const text = `${OPENAI}OPTIONS = {"temperature": 0.2}\n${ask('gpt-4o', '**OPTIONS')}${ask('gpt-4.1', '**OPTIONS')}`;
    const { run, read } = folderWith({ 'a.py': text });
    const { stderr, status } = run('migrate --from gpt-4o --to gpt-6-astra --write');
    expect([status, String(read('a.py'))]).toEqual([1, text.replace('gpt-4o', 'gpt-6-astra')]);
    expect(stderr).toContain('This still needs a change');
  });

  test.each([
    ['a.py', OPENAI + ask('gpt-4o', 'temperature=0'), '--from gpt-4o --to gpt-6-astra', 'were removed: `temperature`'],
    ['.env', 'AZURE_OPENAI_DEPLOYMENT=gpt-35-turbo', '.', 'it is a deployment or an alias'],
    [
      '.env',
      'LLM_BASE_URL=http://localhost:4000/v1\nMODEL=gpt-4o',
      '--from gpt-4o --to gpt-6-luna',
      'your deployment or gateway',
    ],
    ['.env', 'MODEL=gpt-3.5-turbo-instruct', '.', 'needs another API'],
    ['.env', 'MODEL=gpt-4', '--from gpt-4 --to gpt-99', 'does not list gpt-99'],
  ])('says what to check in %s: %s', (file, text, args, note) => {
    expect(folderWith({ [file]: text }).run(`migrate ${args}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(note),
    });
  });

  test.each(['--from gpt-4 --to=', '--from gpt-4 --to my"model', '--dialect opnai'])('%s is a usage error', (args) => {
    expect(folderWith({ '.env': 'MODEL=gpt-4' }).run(`migrate ${args}`)).toMatchObject({ status: 2, stdout: '' });
  });

  test('leaves a read-only file alone, and says so', () => {
    const { run, read, root } = folderWith({ '.env': 'MODEL=gpt-4' });
    chmodSync(`${root}/.env`, 0o444);
    expect(run('migrate --write')).toMatchObject({ status: 1, stderr: 'Not changed: .env is read-only.\n' });
    expect(String(read('.env'))).toBe('MODEL=gpt-4');
  });
});
