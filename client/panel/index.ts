import { commands, type ExtensionContext, languages, type Uri, window } from 'vscode';
import { asTexts, defineMessages } from '../../shared/ide';
import { sourceForCommand, sourceFromClipboard } from '../inputs/choose';
import { FileSource } from '../inputs/file';
import type { OpenSource } from '../inputs/input-source';
import { normalizeLens } from './code-lens';
import { ResponsePanel } from './panel';
import { Snapshots } from './snapshots';

const texts = asTexts(
  defineMessages('normalize-command', {
    noInput: 'Open a response or a log, and run the command again.',
    emptyClipboard: 'The clipboard has no text. Copy a response or a log first.',
  }),
);

/** Shows a file that is being recorded, until `ended`. */
export type FollowRecording = (file: Uri, ended: Promise<void>) => void;

export function activateNormalizing({ extensionUri, subscriptions }: ExtensionContext): FollowRecording {
  const snapshots = new Snapshots();
  let panel: ResponsePanel | undefined;

  function show(openSource: OpenSource | undefined, otherwise: string): void {
    if (!openSource) {
      void window.showInformationMessage(otherwise);
    } else if (panel) {
      panel.show(openSource);
    } else {
      panel = new ResponsePanel(extensionUri, snapshots, openSource);
      panel.view.onDidDispose(() => {
        panel = undefined;
      });
    }
  }

  subscriptions.push(
    snapshots.register(),
    languages.registerCodeLensProvider('sse', normalizeLens),
    commands.registerCommand('llmDialect.normalizeResponse', async (uri?: Uri, selectedFiles?: unknown) =>
      show(await sourceForCommand(uri, selectedFiles), texts.noInput()),
    ),
    commands.registerCommand('llmDialect.normalizeClipboard', async () =>
      show(await sourceFromClipboard(), texts.emptyClipboard()),
    ),
  );

  return (file, ended) => {
    show((onChange) => new FileSource(file, onChange), texts.noInput());
    void panel?.awaitTraffic(ended);
  };
}
