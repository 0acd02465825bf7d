import {
  type CompletionItem,
  CompletionItemKind,
  InsertTextFormat,
  MarkupKind,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import { completeAt } from '../../shared/ide/completion/complete';
import type { Documents } from './documents';

const KINDS = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  config: CompletionItemKind.Snippet,
};

export function completion(
  documents: Documents,
  { textDocument, position }: TextDocumentPositionParams,
  hasSnippets: boolean,
): CompletionItem[] {
  const analysis = documents.analyze(textDocument.uri);
  if (!analysis?.isChecked) return [];
  const { lines, options, workspace } = analysis;
  return completeAt(lines, lines.offsetAt(position), options, workspace).map(
    ({ label, kind, detail, documentation, edit, snippet }, index) => {
      // The editor matches what is typed, which may start with a quote.
      const quote = /["']/.exec(lines.text.charAt(lines.offsetAt(edit.range.start)))?.[0] ?? '';
      const isSnippet = hasSnippets && snippet !== undefined;
      return {
        label,
        kind: KINDS[kind],
        labelDetails: { description: detail },
        detail,
        documentation: documentation && { kind: MarkupKind.Markdown, value: documentation },
        sortText: String(index).padStart(4, '0'),
        filterText: quote + label + quote,
        insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
        textEdit: isSnippet ? { ...edit, newText: snippet } : edit,
      };
    },
  );
}
