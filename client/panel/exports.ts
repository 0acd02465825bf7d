import { commands, env, type Uri, type WebviewPanel, window } from 'vscode';
import type { ContentTarget, HostApi } from '../protocol';
import { columnAwayFrom } from './editors';
import type { Snapshots } from './snapshots';
import type { WorkerThread } from './worker-thread';

/** The clipboard takes a string, and passing a longer one would stall the extension host. */
const MAX_COPY_BYTES = 8 * 1024 * 1024;

function nameOf(subject: ContentTarget): string {
  const response = `response-${subject.response + 1}`;
  if (subject.what === 'json' || subject.what === 'comparison') return response;
  if (subject.what === 'event') return `${response}-event-${subject.index + 1}`;
  return `${response}-${subject.what === 'block' ? 'part' : subject.what}`;
}

/** The ways in which something leaves the panel whole: the clipboard, an editor and the diff view. */
export function exportsOf(
  worker: WorkerThread,
  snapshots: Snapshots,
  panel: WebviewPanel,
): Pick<HostApi, 'copy' | 'open' | 'compare'> {
  async function snapshotOf(subject: ContentTarget): Promise<Uri> {
    const { bytes, extension } = await worker.call('contentOf', subject);
    return snapshots.add(`${nameOf(subject)}.${extension}`, bytes);
  }

  async function open(subject: ContentTarget): Promise<void> {
    await commands.executeCommand('vscode.open', await snapshotOf(subject), columnAwayFrom(panel));
  }

  return {
    open,
    async copy(subject): Promise<boolean> {
      const { bytes } = await worker.call('contentOf', subject);
      if (bytes.length > MAX_COPY_BYTES) {
        void window.showInformationMessage('That is too large to copy from the panel, so it opens in an editor.');
        await open(subject);
        return false;
      }
      await env.clipboard.writeText(Buffer.from(bytes).toString());
      return true;
    },
    async compare(left, right): Promise<void> {
      const sides = await Promise.all([left, right].map((response) => snapshotOf({ what: 'comparison', response })));
      const title = `Response ${left + 1} ↔ Response ${right + 1}`;
      await commands.executeCommand('vscode.diff', ...sides, title, { viewColumn: columnAwayFrom(panel) });
    },
  };
}
