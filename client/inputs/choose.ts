import { env, Range, TabInputCustom, TabInputText, Uri, ViewColumn, window, workspace } from 'vscode';
import type { SourceAddress } from '../protocol';
import { DocumentSource } from './document';
import { FileSource } from './file';
import type { OpenSource } from './input-source';

export async function wholeOf(uri: Uri): Promise<OpenSource> {
  if (uri.scheme === 'file') return (onChange) => new FileSource(uri, onChange);
  const document = await workspace.openTextDocument(uri);
  return (onChange) => new DocumentSource(document, onChange);
}

/** A file that is huge or binary has a tab but no editor that extensions can see. */
function fileInView(): Uri | undefined {
  const { activeTabGroup, all } = window.tabGroups;
  return [activeTabGroup, ...all]
    .map(({ activeTab }) => activeTab?.input)
    .find((input) => input instanceof TabInputText || input instanceof TabInputCustom)?.uri;
}

/**
 * What "Normalize response" reads: the selection, or else the whole file. The editor's menu passes `uri`, the Explorer
 * also passes `selectedFiles`, and the palette passes neither.
 */
export async function sourceForCommand(uri?: Uri, selectedFiles?: unknown): Promise<OpenSource | undefined> {
  const target = uri ?? window.activeTextEditor?.document.uri ?? fileInView();
  if (!target) return undefined;
  const editor = [window.activeTextEditor, ...window.visibleTextEditors].find(
    (visible) => visible?.document.uri.toString() === target.toString(),
  );
  if (Array.isArray(selectedFiles) || !editor || editor.selection.isEmpty) return wholeOf(target);
  const { document, selection } = editor;
  return (onChange) => new DocumentSource(document, onChange, selection);
}

/** The source that the panel showed before the window was reloaded. */
export async function sourceAt({ uri, selection }: SourceAddress): Promise<OpenSource> {
  if (!selection) return wholeOf(Uri.parse(uri));
  const document = await workspace.openTextDocument(Uri.parse(uri));
  const range = new Range(document.positionAt(selection[0]), document.positionAt(selection[1]));
  return (onChange) => new DocumentSource(document, onChange, range);
}

/** The clipboard is pasted into a new editor, so that the panel has a text to point into. */
export async function sourceFromClipboard(): Promise<OpenSource | undefined> {
  const content = await env.clipboard.readText();
  if (!content.trim()) return undefined;
  const language = /^(data|event):/m.test(content) ? 'sse' : 'plaintext';
  const document = await workspace.openTextDocument({ content, language });
  await window.showTextDocument(document, ViewColumn.One);
  return wholeOf(document.uri);
}
