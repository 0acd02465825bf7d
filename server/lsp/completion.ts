import type { LintedDocument, Position } from '../../shared/ide';
import { type ClientSupport, markup } from './client-support';
import type { Documents } from './documents';
import { type CompletionItem, CompletionItemKind, InsertTextFormat, type TextDocumentPositionParams } from './library';

type TextEdit = ReturnType<LintedDocument['complete']>[number]['edit'];

const KINDS = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  config: CompletionItemKind.Snippet,
};

/** In LSP, a completion's own edit must stay on the cursor's line. */
function withCommaApart(
  { range, newText }: TextEdit,
  start: Position,
  lines: LintedDocument['lines'],
): [TextEdit, TextEdit] {
  const gap = lines.offsetAt(start) - lines.offsetAt(range.start);
  return [
    { range: { start, end: range.end }, newText: newText.slice(gap + 1) },
    { range: { start: range.start, end: range.start }, newText: ',' },
  ];
}

export function completion(
  documents: Documents,
  { textDocument, position }: TextDocumentPositionParams,
  support: ClientSupport,
): CompletionItem[] {
  const document = documents.linted(textDocument.uri);
  if (!document) return [];
  const { lines } = document;
  return document
    .complete(position)
    .map(({ label, kind, detail, documentation, edit: whole, snippet, start }, index) => {
      const [edit, ...additionalTextEdits] = start ? withCommaApart(whole, start, lines) : [whole];
      // The editor matches what is typed, which may start with a quote.
      const quote = /["']/.exec(lines.text.charAt(lines.offsetAt(edit.range.start)))?.[0] ?? '';
      const isSnippet = support.snippets && snippet !== undefined;
      return {
        label,
        kind: KINDS[kind],
        labelDetails: support.labelDetails ? { description: detail } : undefined,
        detail,
        documentation: documentation && markup(documentation, support.markdownInCompletion),
        sortText: String(index).padStart(4, '0'),
        filterText: quote + label + quote,
        insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
        textEdit: isSnippet ? { ...edit, newText: snippet } : edit,
        ...(start && { additionalTextEdits }),
      };
    });
}
