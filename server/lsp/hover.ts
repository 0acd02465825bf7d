import type { Documents } from './documents';
import { type Hover, MarkupKind, type TextDocumentPositionParams } from './library';

export function hover(documents: Documents, { textDocument, position }: TextDocumentPositionParams): Hover | undefined {
  const found = documents.linted(textDocument.uri)?.hover(position);
  return found && { range: found.range, contents: { kind: MarkupKind.Markdown, value: found.markdown } };
}
