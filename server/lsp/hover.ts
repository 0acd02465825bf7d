import { type Hover, MarkupKind, type TextDocumentPositionParams } from 'vscode-languageserver/node';
import { hoverAt } from '../../shared/ide/hover';
import type { Documents } from './documents';

export function hover(documents: Documents, { textDocument, position }: TextDocumentPositionParams): Hover | undefined {
  const analysis = documents.analyze(textDocument.uri);
  const found =
    analysis && hoverAt(analysis.lines, analysis.lines.offsetAt(position), analysis.sites, analysis.workspace.matrix);
  return found && { range: found.range, contents: { kind: MarkupKind.Markdown, value: found.markdown } };
}
