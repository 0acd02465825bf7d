import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../cli/folder';
import { startServer } from './session';

test('findings, fixes and hovers are in the language of the editor', async () => {
  const server = await startServer([CLI, 'lsp', '--stdio'], { locale: 'zh-cn' });
  onTestFinished(server.stop);
  const textDocument = { uri: 'untitled:chat.llm.yaml' };
  const published = server.diagnostics(textDocument.uri);
  server.open(textDocument.uri, 'dialect: kimi\nmodel: kimi-k3\nthinking: { mode: disabled }\n', 'yaml');

  const diagnostics = await published;
  expect(diagnostics).toMatchObject([
    { code: 'cannot-disable-thinking', message: expect.stringMatching(/^kimi-k3 不支持关闭思考模式。/) },
  ]);
  const [{ range }] = diagnostics;
  const actions = await server.ask('textDocument/codeAction', { textDocument, range, context: { diagnostics } });
  expect(actions.map(({ title }) => title)).toContain('使用最低的思考强度 "low"');
  const hover = await server.ask('textDocument/hover', { textDocument, position: { line: 1, character: 9 } });
  expect(hover.contents.value).toContain('思考模式：始终开启');
});
