import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import * as vscode from 'vscode';
import { fileUri, open } from './rig/in-host';
import { eventually, type Suite } from './rig/suite';

const { commands, languages, workspace, Range } = vscode;
const ALIAS = 'dialect: deepseek\nmodel: deepseek-flash\nthinking:\n  effort: medium # stays\n';

const codeOf = ({ code }: vscode.Diagnostic) => (typeof code === 'object' ? code.value : code);

function expectCodes(uri: vscode.Uri, codes: string[]) {
  return eventually(() => {
    const ours = languages.getDiagnostics(uri).filter(({ source }) => source === 'llm-dialect');
    assert.deepEqual(ours.map(codeOf), codes);
    return ours;
  });
}

async function applyAction(uri: vscode.Uri, range: vscode.Range, title: RegExp, kind?: string) {
  const action = await eventually(async () => {
    const actions = await commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      uri,
      range,
      kind,
    );
    return (
      actions.find((each) => title.test(each.title)) ??
      assert.fail(`no ${title} among ${actions.map((each) => each.title)}`)
    );
  });
  assert.ok(await workspace.applyEdit(action.edit));
}

async function fixFirst(file: string, code: string, title: RegExp) {
  const { document } = await open(file);
  const [{ range }] = await expectCodes(document.uri, [code]);
  await applyAction(document.uri, range, title);
  await expectCodes(document.uri, []);
  return document.getText();
}

export const tests: Suite = {
  async 'the server starts only when a file comes to concern it'() {
    const isClientLoaded = () =>
      Object.keys(createRequire(process.execPath).cache).some((path) =>
        /llm-dialect.*vscode-languageclient/.test(path),
      );
    const editor = await open('unrelated.yaml', 'model: Volvo\n  broken: [\n');
    await vscode.extensions.getExtension('llm-dialect.llm-dialect').activate();
    await new Promise(setImmediate);
    assert.equal(isClientLoaded(), false);
    await editor.edit((edit) => edit.replace(new Range(0, 0, 2, 0), ALIAS));
    await expectCodes(editor.document.uri, ['effort-alias']);
    assert.equal(isClientLoaded(), true);
  },

  async 'a syntax error in JSON shows once, beside the findings that still hold'() {
    const { document } = await open(
      'half.llm.json',
      '{\n  "dialect": "kimi"\n  "model": "kimi-k3",\n  "top_p": 0.1\n}',
    );
    await expectCodes(document.uri, ['refused-sampling']);
    await eventually(() => assert.equal(languages.getDiagnostics(document.uri).length, 2));
  },

  async 'fix all corrects the alias, and leaves the ignored option'() {
    const { document } = await open('all.yaml', `${ALIAS}temperature: 0.2\n`);
    await expectCodes(document.uri, ['effort-alias', 'ignored-sampling']);
    await applyAction(document.uri, new Range(0, 0, 0, 0), /^Fix all auto-fixable problems$/, 'source.fixAll');
    assert.equal(document.getText(), `${ALIAS.replace('medium', 'high')}temperature: 0.2\n`);
  },

  async 'a curl command in Markdown is fixed inside its quotes'() {
    assert.match(
      await fixFirst('requests/notes.md', 'foreign-field', /^Replace with/),
      /\n {4}"thinking": \{ "type": "disabled" \},\n/,
    );
  },

  async 'a Python keyword moves into extra_body'() {
    assert.match(
      await fixFirst('sources/ask.py', 'dropped-option', /^Move/),
      /extra_body=\{"enable_thinking": False\}, {2}# the SDK/,
    );
  },

  async 'a .http file is checked, though the editor has no language for it'() {
    await expectCodes((await open('requests/tool-loop.http')).document.uri, ['reasoning-not-replayed']);
  },

  async 'an unknown model is declared in a new workspace file, which applies at once, and until it is deleted'() {
    const { document } = await open('new.yaml', 'dialect: kimi\nmodel: kimi-k3-turbo\nthinking: { mode: disabled }\n');
    const [{ range }] = await expectCodes(document.uri, ['unknown-model']);
    await applyAction(document.uri, range, /^Declare kimi-k3-turbo/);
    await expectCodes(document.uri, ['cannot-disable-thinking']);

    const file = fileUri('llm-dialect.config.json');
    const editor = await vscode.window.showTextDocument(file);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 1), '"rules": { "strem-only": "off" },'));
    await expectCodes(file, ['invalid-workspace']);
    await editor.document.save();
    assert.equal(languages.getDiagnostics(file).length, 1);
    const removal = new vscode.WorkspaceEdit();
    removal.deleteFile(file);
    await workspace.applyEdit(removal);
    await expectCodes(document.uri, ['unknown-model']);
  },

  async 'a broken workspace file is reported while it is closed, and one with comments has no error'() {
    const file = fileUri('team/llm-dialect.config.json');
    await workspace.fs.writeFile(file, Buffer.from('{ "rules": { "strem-only": "off" } }'));
    await expectCodes((await open('team/a.yaml', ALIAS)).document.uri, ['effort-alias']);
    await expectCodes(file, ['invalid-workspace']);

    const editor = await vscode.window.showTextDocument(file);
    assert.equal(editor.document.languageId, 'jsonc');
    await editor.edit((edit) => edit.replace(new Range(0, 0, 1, 0), '{ // ours\n  "ignore": ["a/",] "rules": {} }'));
    const messages = () => languages.getDiagnostics(file).map(({ message }) => message);
    await eventually(() => assert.deepEqual(messages(), ['Expected comma']));
    await editor.edit((edit) => edit.insert(new vscode.Position(1, 19), ','));
    await eventually(() => assert.deepEqual(messages(), []));
    await editor.document.save();
  },

  async '"Lint request" reads the URL above a body, and keeps its other marks after a fix'() {
    const body = '{"model": "kimi-k3", "messages": [], "reasoning_effort": "medium", "top_p": 0.1}';
    const editor = await open('ticket.txt', `curl https://api.moonshot.ai/v1/chat/completions \\\n  -d '${body}'\n`);
    const { uri } = editor.document;
    editor.selection = new vscode.Selection(1, 6, 1, 6 + body.length);
    await commands.executeCommand('llmDialect.lintRequest');
    const [{ range }, { severity }] = await expectCodes(uri, ['unsupported-effort', 'refused-sampling']);
    assert.equal(severity, vscode.DiagnosticSeverity.Error);
    await applyAction(uri, range, /to "high"$/);
    const [left] = await expectCodes(uri, ['refused-sampling']);
    assert.equal(editor.document.getText(left.range), '"top_p": 0.1');
    await commands.executeCommand('workbench.action.closePanel');
  },

  async '"Lint request" marks a selection in any file, and fixes it there'() {
    const body = '{"model": "kimi-k3", "messages": [], "reasoning_effort": "medium"}';
    const editor = await open('chat.txt', `It ignores my effort:\nSent ${body} today\n`);
    editor.selection = new vscode.Selection(1, 5, 1, 5 + body.length);
    await commands.executeCommand('llmDialect.lintRequest');
    const [{ range }] = await expectCodes(editor.document.uri, ['unsupported-effort']);
    assert.equal(editor.document.getText(range), '"reasoning_effort": "medium"');
    await applyAction(editor.document.uri, range, /to "high"$/);
    assert.match(editor.document.getText(), /"high"\} today/);
    await commands.executeCommand('workbench.action.closePanel');
  },
};
