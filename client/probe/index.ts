import { commands, type ExtensionContext, ProgressLocation, Uri, window, workspace } from 'vscode';
import { asTexts, defineMessages, PROBE_COMMAND, type ProbePlan, type ProbeTarget } from '../../shared/ide';
import { createReportDocument } from '../lint/report-document';
import { type ProbeRun, runProbeCommand } from './probe-process';

const texts = asTexts(
  defineMessages('probe-command', {
    untrusted: 'Testing an endpoint is disabled in Restricted Mode. Trust this workspace first.',
    title: 'Test endpoint',
    report: 'Endpoint test',
    keyPrompt: 'The name of the environment variable with the key for {host}. Leave it empty if none is needed.',
    unset: "This variable is not set in the editor's environment.",
    question: 'Send test requests to {host}?',
    send: 'Send requests',
    testing: 'Testing {model}',
  }),
);

type RunCommand = (args: string[], options?: Pick<ProbeRun, 'signal' | 'onProgress'>) => Promise<string>;

/** Gives the arguments that the user agreed to. */
async function askToSend(run: RunCommand): Promise<{ args: string[]; model: string } | undefined> {
  const planWith = async (args: string[]): Promise<ProbePlan> =>
    JSON.parse(await run([...args, '--dry-run', '--format=json'])).plan;
  const { host, model, key_variable } = await planWith([]);
  const variable = await window.showInputBox({
    title: texts.title(),
    prompt: texts.keyPrompt({ host }),
    value: key_variable ?? '',
    ignoreFocusOut: true,
    validateInput: (name) => (name === '' || process.env[name] ? undefined : texts.unset()),
  });
  if (variable === undefined) return undefined;
  const args = variable ? [`--key-variable=${variable}`] : [];
  const detail = (await planWith(args)).summary.join('\n');
  const answer = await window.showWarningMessage(texts.question({ host }), { modal: true, detail }, texts.send());
  return answer ? { args, model } : undefined;
}

/** Gives the report as Markdown, unless the user declines or cancels. */
async function probe(run: RunCommand): Promise<string | undefined> {
  const agreed = await askToSend(run);
  if (!agreed) return undefined;
  const title = texts.testing({ model: agreed.model });
  return window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    (progress, token) => {
      const controller = new AbortController();
      token.onCancellationRequested(() => controller.abort());
      return run([...agreed.args, '--yes', '--format=markdown'], {
        signal: controller.signal,
        onProgress: (message) => progress.report({ message }),
      }).catch((error) => (token.isCancellationRequested ? undefined : Promise.reject(error)));
    },
  );
}

export function activateProbe(context: ExtensionContext): void {
  const report = createReportDocument('llm-dialect-probe', texts.report());

  async function testEndpoint({ uri, index }: ProbeTarget): Promise<void> {
    if (!workspace.isTrusted) return void window.showWarningMessage(texts.untrusted());
    const document = await workspace.openTextDocument(Uri.parse(uri));
    // The plan and the test get the same text, so an edit between them cannot change the host.
    const input = document.getText();
    const filename = document.isUntitled ? `${document.fileName}.${document.languageId}` : document.fileName;
    const place = [`--filename=${filename}`, `--index=${index + 1}`];
    const cli = context.asAbsolutePath('dist/cli.js');
    try {
      const markdown = await probe((args, options) =>
        runProbeCommand(cli, { input, args: [...place, ...args], ...options }),
      );
      if (!markdown) return;
      report.update(markdown);
      // A wide table is hard to read as source.
      await commands.executeCommand('markdown.showPreviewToSide', report.uri);
    } catch (error) {
      void window.showErrorMessage((error as Error).message);
    }
  }

  context.subscriptions.push(report, commands.registerCommand(PROBE_COMMAND, testEndpoint));
}
