import { type ClientSupport, markup } from './client-support';
import type { Documents } from './documents';
import type { Hover, TextDocumentPositionParams } from './library';

export function hover(
  documents: Documents,
  { textDocument, position }: TextDocumentPositionParams,
  support: ClientSupport,
): Hover | undefined {
  const found = documents.linted(textDocument.uri)?.hover(position);
  return found && { range: found.range, contents: markup(found.markdown, support.markdownInHover) };
}
