import { expect, onTestFinished, test } from 'vitest';
import { applyEdits } from '../../lint/checks';
import { CLI } from '../cli/folder';
import { startServer } from './session';

const uri = 'file:///nowhere/a.yaml';
const TEXT = 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { effort: medium }\n';
const at = (line: number, character: number) => ({ textDocument: { uri }, position: { line, character } });
const range = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
const ACTIONS = { textDocument: { uri }, range, context: { diagnostics: [] } };

/** A client that announces no capability. */
async function startPlain(text = TEXT) {
  const server = await startServer([CLI, 'lsp', '--stdio'], { capabilities: {} });
  onTestFinished(server.stop);
  server.open(uri, text);
  return server;
}

test('a plain client gets fixes as commands, which edit through it', async () => {
  const { ask, answer } = await startPlain();
  let text = TEXT;
  answer('workspace/applyEdit', ({ edit }) => {
    text = applyEdits(text, edit.changes[uri]);
    return { applied: true };
  });
  const [command] = await ask('textDocument/codeAction', ACTIONS);
  expect(Object.keys(command)).toEqual(['title', 'command', 'arguments']);
  await ask('workspace/executeCommand', command);
  expect(text).toBe(TEXT.replace('medium', 'high'));
});

test('a plain client is not asked to create a file', async () => {
  const { ask } = await startPlain('dialect: kimi\nmodel: kimi-k3-turbo\nthinking: { mode: disabled }\n');
  expect(JSON.stringify(await ask('textDocument/codeAction', ACTIONS))).not.toContain('documentChanges');
});

test('a plain client gets plain text, and no label details', async () => {
  const { ask } = await startPlain();
  const { contents } = await ask('textDocument/hover', at(1, 10));
  expect(contents).toEqual({ kind: 'plaintext', value: expect.stringMatching(/^deepseek-flash on [^\\]+$/) });
  const items = await ask('textDocument/completion', at(1, 7));
  expect(items.length).toBeGreaterThan(0);
  expect(JSON.stringify(items)).not.toMatch(/labelDetails|"markdown"/);
});

test('documentation is left out of the list only for a client that can ask for it later', async () => {
  const completionItem = { resolveSupport: { properties: ['documentation'] } };
  const late = await startServer([CLI, 'lsp', '--stdio'], {
    capabilities: { textDocument: { completion: { completionItem } } },
  });
  onTestFinished(late.stop);
  late.open(uri, TEXT);
  const whole = await (await startPlain()).ask('textDocument/completion', at(1, 7));
  const items = await late.ask('textDocument/completion', at(1, 7));
  expect(whole[0].documentation.value).toContain(whole[0].label);
  expect(JSON.stringify(items)).not.toContain('documentation');
  expect(await Promise.all(items.map((item) => late.ask('completionItem/resolve', item)))).toEqual(whole);

  await late.ask('textDocument/completion', at(0, 9));
  expect(await late.ask('completionItem/resolve', items[0])).toEqual(items[0]);
});

test('after shutdown, every request is invalid', async () => {
  const { ask } = await startPlain();
  await ask('shutdown', undefined);
  for (const method of ['textDocument/hover', 'llmDialect/matrix'])
    await expect(ask(method, at(1, 10))).rejects.toMatchObject({ code: -32600 });
});
