import { commands, env, Range, type Uri, type WebviewPanel, window } from 'vscode';
import { asTexts, defineMessages } from '../../shared/ide';
import type { ContentTarget, CopyTarget, HostApi, WorkerApi } from '../protocol';
import { columnAwayFrom } from './editors';
import type { Snapshots } from './snapshots';
import type { WorkerThread } from './worker-thread';

const texts = asTexts(
  defineMessages('panel-exports', {
    tooLargeToCopy: 'This is too large to copy from the panel, so it opens in an editor.',
    comparison: 'Response {left} ↔ Response {right}',
    requestComparison: 'Previous request ↔ This request',
  }),
);

/** The clipboard takes a string, and passing a longer one would stall the extension host. */
const MAX_COPY_BYTES = 8 * 1024 * 1024;

function nameOf(target: CopyTarget): string {
  if (target.what === 'report') return 'redacted';
  const response = `response-${target.response + 1}`;
  if (target.what === 'json' || target.what === 'comparison') return response;
  if (target.what === 'request') return `request-${target.response + 1}`;
  if (target.what === 'event') return `${response}-event-${target.index + 1}`;
  return `${response}-${target.what === 'block' ? 'part' : target.what}`;
}

/** Sends the full text of something in the panel to the clipboard, an editor or the diff view. */
export function exportsOf(
  worker: WorkerThread,
  snapshots: Snapshots,
  panel: WebviewPanel,
  readInput: () => Promise<Uint8Array>,
): Pick<HostApi, 'copy' | 'open' | 'compare' | 'compareWithPreviousRequest'> {
  async function snapshotOf(target: ContentTarget): Promise<Uri> {
    const { bytes, extension } = await worker.call('contentOf', target);
    return snapshots.add(`${nameOf(target)}.${extension}`, bytes);
  }

  async function show(snapshot: Uri): Promise<void> {
    await commands.executeCommand('vscode.open', snapshot, columnAwayFrom(panel));
  }

  async function report(): Promise<ReturnType<WorkerApi['contentOf']>> {
    const result = await worker.call('redact', await readInput());
    if ('refusal' in result) throw new Error(result.refusal);
    return { bytes: result.bytes, extension: 'txt', warning: result.warning };
  }

  return {
    open: async (target) => show(await snapshotOf(target)),
    async copy(target): Promise<boolean> {
      const { bytes, extension, warning } =
        target.what === 'report' ? await report() : await worker.call('contentOf', target);
      if (warning) void window.showWarningMessage(warning);
      if (bytes.length > MAX_COPY_BYTES) {
        void window.showInformationMessage(texts.tooLargeToCopy());
        await show(snapshots.add(`${nameOf(target)}.${extension}`, bytes));
        return false;
      }
      await env.clipboard.writeText(Buffer.from(bytes).toString());
      return true;
    },
    async compare(left, right): Promise<void> {
      const sides = await Promise.all([left, right].map((response) => snapshotOf({ what: 'comparison', response })));
      const title = texts.comparison({ left: left + 1, right: right + 1 });
      await commands.executeCommand('vscode.diff', ...sides, title, { viewColumn: columnAwayFrom(panel) });
    },
    async compareWithPreviousRequest(later): Promise<void> {
      const { previous, position } = await worker.call('firstChangeOf', later);
      const sides = await Promise.all([previous, later].map((response) => snapshotOf({ what: 'request', response })));
      await commands.executeCommand('vscode.diff', ...sides, texts.requestComparison(), {
        viewColumn: columnAwayFrom(panel),
        selection: new Range(position.line, position.character, position.line, position.character),
      });
    },
  };
}
