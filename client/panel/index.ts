import { commands, type ExtensionContext, languages, Uri, type WebviewPanel, window } from 'vscode';
import { asTexts, defineMessages } from '../../shared/ide';
import { sourceAt, sourceForCommand, sourceFromClipboard } from '../inputs/choose';
import { FileSource } from '../inputs/file';
import type { OpenSource } from '../inputs/input-source';
import { SESSION_VERSION, type Session } from '../protocol';
import { normalizeLens } from './code-lens';
import { ResponsePanel, type RestoredPanel } from './panel';
import { SchemaFile } from './schema-file';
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

  function create(openSource: OpenSource, restored?: RestoredPanel): void {
    panel = new ResponsePanel(extensionUri, snapshots, openSource, restored);
    panel.view.onDidDispose(() => {
      panel = undefined;
    });
  }

  /** A panel that cannot come back is closed, which also closes its group. */
  async function restore(view: WebviewPanel, saved?: { session?: Session }): Promise<void> {
    const session = saved?.session;
    if (session?.version !== SESSION_VERSION) return view.dispose();
    const openSource = await sourceAt(session.source).catch(() => undefined);
    const schemaFile = session.schemaUri ? await SchemaFile.open(Uri.parse(session.schemaUri)) : undefined;
    // A hidden panel is restored only when it is shown, and the user may have opened another by then.
    if (openSource && !panel) return create(openSource, { view, session, schemaFile });
    schemaFile?.dispose();
    view.dispose();
  }

  function show(openSource: OpenSource | undefined, otherwise: string): void {
    if (!openSource) {
      void window.showInformationMessage(otherwise);
    } else if (panel) {
      panel.show(openSource);
    } else {
      create(openSource);
    }
  }

  subscriptions.push(
    snapshots.register(),
    window.registerWebviewPanelSerializer('llmDialect.response', { deserializeWebviewPanel: restore }),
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
