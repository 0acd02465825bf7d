import type { LintedDocument, Position } from '../../shared/ide';
import { type ClientSupport, markup } from './client-support';
import type { Documents } from './documents';
import { type CompletionItem, CompletionItemKind, InsertTextFormat, type TextDocumentPositionParams } from './library';

type Completion = ReturnType<LintedDocument['complete']>[number];
type TextEdit = Completion['edit'];
type Lines = LintedDocument['lines'];

const KINDS = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  config: CompletionItemKind.Snippet,
};

/** In LSP, a completion's own edit must stay on the cursor's line. */
function withCommaApart({ range, newText }: TextEdit, start: Position, lines: Lines): [TextEdit, TextEdit] {
  const gap = lines.offsetAt(start) - lines.offsetAt(range.start);
  return [
    { range: { start, end: range.end }, newText: newText.slice(gap + 1) },
    { range: { start: range.start, end: range.start }, newText: ',' },
  ];
}

function itemOf(completion: Completion, lines: Lines, support: ClientSupport): CompletionItem {
  const { label, kind, detail, edit: whole, snippet, start } = completion;
  const [edit, ...additionalTextEdits] = start ? withCommaApart(whole, start, lines) : [whole];
  // The editor matches what is typed, which may start with a quote.
  const quote = /["']/.exec(lines.text.charAt(lines.offsetAt(edit.range.start)))?.[0] ?? '';
  const isSnippet = support.snippets && snippet !== undefined;
  return {
    label,
    kind: KINDS[kind],
    labelDetails: support.labelDetails ? { description: detail } : undefined,
    detail,
    filterText: quote + label + quote,
    insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: isSnippet ? { ...edit, newText: snippet } : edit,
    ...(start && { additionalTextEdits }),
  };
}

/** Lists completions. An editor that can ask for an item's documentation later gets the list without it. */
export class Completions {
  private last: Completion[] = [];

  constructor(private readonly documents: Documents) {}

  list({ textDocument, position }: TextDocumentPositionParams, support: ClientSupport): CompletionItem[] {
    const document = this.documents.linted(textDocument.uri);
    if (!document) return [];
    this.last = document.complete(position);
    return this.last.map((completion, index) => {
      const item = { ...itemOf(completion, document.lines, support), sortText: String(index).padStart(4, '0') };
      return support.lateDocumentation ? item : this.resolve(item, support);
    });
  }

  /** An item of an earlier list stays as it is. */
  resolve(item: CompletionItem, support: ClientSupport): CompletionItem {
    const completion = this.last[Number(item.sortText)];
    const markdown = completion?.label === item.label ? completion.documentation?.() : undefined;
    return markdown ? { ...item, documentation: markup(markdown, support.markdownInCompletion) } : item;
  }
}
