import { commands, type ExtensionContext, Uri, ViewColumn, window, workspace } from 'vscode';

const SAMPLES = {
  config: { path: 'configs/providers.llm.yaml', language: 'yaml', isResponse: false },
  stream: { path: 'responses/cut-stream.sse', language: 'sse', isResponse: true },
  log: { path: 'responses/gateway.log', language: 'log', isResponse: true },
};

/** The buttons of the walkthrough open an unsaved copy of an example, which is the user's to change. */
export function activateWalkthrough({ extensionUri, subscriptions }: ExtensionContext): void {
  async function openSample(name: keyof typeof SAMPLES): Promise<void> {
    const { path, language, isResponse } = SAMPLES[name];
    const bytes = await workspace.fs.readFile(Uri.joinPath(extensionUri, 'examples', path));
    const document = await workspace.openTextDocument({ language, content: Buffer.from(bytes).toString() });
    // Three steps share this command, so each is ticked by its own context key.
    await commands.executeCommand('setContext', `llmDialect.opened.${name}`, true);
    // The walkthrough stays in sight beside a config. A response needs that room for the panel.
    await window.showTextDocument(document, isResponse ? ViewColumn.One : ViewColumn.Beside);
    if (isResponse) await commands.executeCommand('llmDialect.normalizeResponse', document.uri);
  }
  subscriptions.push(commands.registerCommand('llmDialect.openSample', openSample));
}
