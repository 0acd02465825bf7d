import { commands, type ExtensionContext, StatusBarAlignment, ThemeColor, Uri, window, workspace } from 'vscode';
import { asTexts, baseUrlVariables, defineMessages, proxyExemption, publicUrl } from '../../shared/ide';
import type { FollowRecording } from '../panel';
import { type RecorderProcess, startRecorderProcess } from './recorder-process';
import { pickUpstream } from './upstream-picker';

const texts = asTexts(
  defineMessages('record-command', {
    untrusted: 'Recording is disabled in Restricted Mode. Trust this workspace first.',
    name: 'LLM Dialect recording',
    status: 'Recording {host}',
    tooltip: '{url} passes requests on to {upstream}. Click to stop.',
    terminal: 'Record traffic',
    greeting: 'Run your application here. Its calls to {upstream} are recorded in {file}',
    staleTerminal: 'Recording has stopped. Calls from the terminal "Record traffic" now fail, so use another terminal.',
  }),
);

const STOP = 'llmDialect.stopRecording';

const setRecording = (isOn: boolean): unknown => commands.executeCommand('setContext', 'llmDialect.isRecording', isOn);

export function activateRecording(context: ExtensionContext, follow: FollowRecording): void {
  let recorder: RecorderProcess | undefined;

  async function record(): Promise<void> {
    if (!workspace.isTrusted) return void window.showWarningMessage(texts.untrusted());
    const upstream = await pickUpstream(context.workspaceState);
    if (!upstream) return;
    const file = await newRecordingFile(context);
    if (recorder) return;
    const status = window.createStatusBarItem('llmDialect.recording', StatusBarAlignment.Left);
    const shown = new Set<string>();
    const args = ['--upstream', upstream, '--out', file.fsPath];
    recorder = startRecorderProcess(context.asAbsolutePath('dist/cli.js'), args, (message) => {
      // A client that retries meets the same problem many times.
      if (!shown.has(message)) void window.showErrorMessage(message);
      shown.add(message);
      status.backgroundColor = new ThemeColor('statusBarItem.errorBackground');
    });
    const { listening, ended } = recorder;
    setRecording(true);
    void ended.then(() => {
      recorder = undefined;
      status.dispose();
      setRecording(false);
    });
    const url = await listening;
    if (!url) return;

    status.name = texts.name();
    status.text = `$(record) ${texts.status({ host: new URL(upstream).host })}`;
    status.tooltip = texts.tooltip({ url, upstream: publicUrl(upstream) });
    status.command = STOP;
    status.backgroundColor = new ThemeColor('statusBarItem.warningBackground');
    status.show();
    openTerminal(upstream, url, file, ended);
    follow(file, ended);
  }

  const stop = (): void => recorder?.stop();
  context.subscriptions.push(
    commands.registerCommand('llmDialect.recordTraffic', record),
    commands.registerCommand(STOP, stop),
    { dispose: stop },
  );
}

/** Outside the workspace, so that prompts are not committed by accident. */
async function newRecordingFile({ globalStorageUri }: ExtensionContext): Promise<Uri> {
  const folder = Uri.joinPath(Uri.file(globalStorageUri.fsPath), 'recordings');
  await workspace.fs.createDirectory(folder);
  return Uri.joinPath(folder, `${new Date().toISOString().slice(0, 19).replaceAll(':', '-')}.jsonl`);
}

/** The terminal stays open after the recording, as an application may still run in it. */
function openTerminal(upstream: string, url: string, file: Uri, ended: Promise<void>): void {
  const variables = baseUrlVariables(upstream, url);
  const greeting = texts.greeting({ upstream: publicUrl(upstream), file: file.fsPath });
  const terminal = window.createTerminal({
    name: texts.terminal(),
    env: { ...variables, ...proxyExemption(process.env) },
    message: [greeting, ...Object.entries(variables).map(([name, value]) => `  ${name}=${value}`)].join('\r\n'),
    isTransient: true,
  });
  terminal.show();
  void ended.then(() => {
    if (!terminal.exitStatus) void window.showInformationMessage(texts.staleTerminal());
  });
}
