import { type ClientSupport, markup } from './client-support';
import type { Documents } from './documents';
import type { Hover, TextDocumentPositionParams } from './library';

export function hover(
  documents: Documents,
  { textDocument, position }: TextDocumentPositionParams,
  support: ClientSupport,
): Hover | undefined {
  const view = documents.viewOf(textDocument.uri);
  const found = view?.linted.hover(view.inLinted(position));
  return (
    view &&
    found && { range: view.locate(found.range).range, contents: markup(found.markdown, support.markdownInHover) }
  );
}
