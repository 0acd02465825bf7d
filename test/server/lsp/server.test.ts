import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { lint } from '../../../shared';
import { applyEdits } from '../../lint/checks';
import { CLI, folderWith } from '../cli/folder';
import { startServer } from './session';

const ALIAS = 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { effort: medium }\n';
const UNKNOWN = 'dialect: kimi\nmodel: kimi-k3-turbo\nthinking: { mode: disabled }\n';
const everything = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
const codesOf = async (diagnostics: Promise<{ code: string }[]>) => (await diagnostics).map(({ code }) => code);

async function start(files = {}, initializationOptions = {}) {
  const folder = folderWith(files);
  const server = await startServer([CLI, 'lsp', '--stdio'], {
    rootUri: pathToFileURL(folder.root).href,
    initializationOptions,
  });
  onTestFinished(server.stop);
  const uriOf = (name: string) => pathToFileURL(join(folder.root, name)).href;
  const actions = (uri: string, only?: string[]) =>
    server.ask('textDocument/codeAction', {
      textDocument: { uri },
      range: everything,
      context: { diagnostics: [], only },
    });
  return { ...server, ...folder, uriOf, actions };
}

test('a diagnostic links to its section of the docs on disk, and has fixes', async () => {
  const { open, diagnostics, actions, uriOf } = await start();
  const uri = uriOf('a.yaml');
  open(uri, ALIAS);
  const [{ code, codeDescription }] = await diagnostics(uri);
  expect(readFileSync(fileURLToPath(codeDescription.href), 'utf8')).toContain(`## ${code}\n`);
  const [[best], [all]] = [await actions(uri), await actions(uri, ['source.fixAll'])];
  expect([best.title, best.isPreferred]).toEqual(['Set `effort` to "high"', true]);
  expect(applyEdits(ALIAS, all.edit.changes[uri])).toBe(ALIAS.replace('medium', 'high'));
});

test('fix all also makes the fix that another reveals', async () => {
  const { open, actions, uriOf } = await start();
  const text = `${ALIAS.replace('effort', 'efort')}# end`;
  open(uriOf('a.yaml'), text);
  const [all] = await actions(uriOf('a.yaml'), ['source.fixAll']);
  expect(applyEdits(text, all.edit.changes[uriOf('a.yaml')])).toBe(text.replace('efort: medium', 'effort: high'));
});

test('a syntax error is left to an editor that shows it itself', async () => {
  const { open, diagnostics, uriOf } = await start({}, { checksSyntaxOf: ['json'] });
  open(uriOf('a.llm.json'), '{ "a" 1 }', 'json');
  expect(await diagnostics(uriOf('a.llm.json'))).toEqual([]);
  open(uriOf('a.llm.yaml'), 'a: [', 'yaml');
  expect(await codesOf(diagnostics(uriOf('a.llm.yaml')))).toEqual(['syntax-error']);
});

test('an unknown model is declared in the workspace file, which applies without a restart, broken or not', async () => {
  const before = '{\n  // ours\n  "models": [\n    { "dialect": "glm", "model": "g" }\n  ]\n}';
  const { open, diagnostics, actions, uriOf, write, notify } = await start({ 'llm-dialect.config.json': before });
  const uri = uriOf('app/a.yaml');
  open(uri, UNKNOWN);
  const declare = (await actions(uri)).find(({ title }) => title.startsWith('Declare'));
  const after = applyEdits(before, declare.edit.changes[uriOf('llm-dialect.config.json')]);
  expect(after).toBe(
    before.replace('"g" }', '"g" },\n    { "dialect": "kimi", "model": "kimi-k3-turbo", "like": "kimi-k3" }'),
  );
  for (const [text, code] of [
    [after, 'cannot-disable-thinking'],
    ['{ "models": [[{', 'unknown-model'],
    ['[1]', 'unknown-model'],
  ]) {
    write('llm-dialect.config.json', text);
    notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf('llm-dialect.config.json'), type: 2 }] });
    expect(await codesOf(diagnostics(uri))).toEqual([code]);
  }
});

test('a broken workspace file is reported while it is closed, until it is mended', async () => {
  const name = 'llm-dialect.config.json';
  const broken = '{ "rules": { "strem-only": "off" } "ignore": [] }';
  const { open, diagnostics, uriOf, write, notify } = await start({ [name]: broken }, { checksSyntaxOf: ['jsonc'] });
  const uri = uriOf(name);
  const settlesOn = async (codes: string[]) => {
    while (String(await codesOf(diagnostics(uri))) !== String(codes));
  };
  open(uriOf('app/a.yaml'), ALIAS);
  expect(await codesOf(diagnostics(uri))).toEqual(['invalid-workspace', 'syntax-error']);
  open(uri, broken, 'jsonc');
  await settlesOn(['invalid-workspace']);
  notify('textDocument/didClose', { textDocument: { uri } });
  await settlesOn(['invalid-workspace', 'syntax-error']);
  write(name, '{ /* mended */ }');
  notify('workspace/didChangeWatchedFiles', { changes: [{ uri, type: 2 }] });
  expect(await diagnostics(uri)).toEqual([]);
});

test('it survives rapid edits and a file that is closed in mid-check', async () => {
  const { open, change, diagnostics, uriOf, notify, actions } = await start();
  const [uri, closed] = [uriOf('a.yaml'), uriOf('b.yaml')];
  const large = `${ALIAS.replace('medium', 'high')}---\n`.repeat(300);
  open(closed, large);
  open(uri, large);
  for (let version = 2; version <= 200; version++) change(uri, version, large + ALIAS.slice(0, version));
  change(closed, 2, large + ALIAS);
  notify('textDocument/didClose', { textDocument: { uri: closed } });
  expect(await codesOf(diagnostics(uri, 200))).toEqual(['effort-alias']);
  expect(await actions(closed)).toEqual([]);
});

test('after any edits, the diagnostics are those of a fresh check', async () => {
  const { open, change, diagnostics, uriOf } = await start();
  const uri = uriOf('many.json');
  const config = (effort: string) => ({ dialect: 'kimi', model: 'kimi-k3', thinking: { effort } });
  const original = JSON.stringify(
    { extra_fields: config('high'), list: ['high', 'medium', 'low'].map(config) },
    null,
    1,
  );
  const pieces = ['', '"', '{', '}', ']', ',', '\n', '/*', '"top_p": 0.1,', '"dialect": "kimi", "model": "kimi-k3",'];
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom(...pieces));
  const pairsOf = (found: { code: string; range: object }[]) => found.map(({ code, range }) => [code, range]);
  let version = 1;
  open(uri, original, 'json');
  await diagnostics(uri);
  for (const edits of [
    [[1, 0, pieces[9]] as const],
    ...(await fc.sample(fc.array(edit, { maxLength: 3 }), { seed: 3, numRuns: 150 })),
  ]) {
    let text = original;
    for (const [place, length, piece] of [[0, 0, ''] as const, ...edits]) {
      const at = place % original.length;
      text = text.slice(0, at) + piece + text.slice(at + length);
      change(uri, ++version, text);
      expect(pairsOf(await diagnostics(uri)), text).toEqual(pairsOf(lint(text, { filename: 'many.json' })));
    }
  }
});
