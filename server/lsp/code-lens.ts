import type { CodeLens } from 'vscode-languageserver/node';
import { inFile } from '../../shared/ide/locate';
import { type At, PREVIEW_COMMAND } from '../../shared/ide/lsp-extensions';
import type { Documents } from './documents';

export function codeLenses(documents: Documents, uri: string): CodeLens[] {
  const analysis = documents.analyze(uri);
  if (!analysis) return [];
  return analysis.sites
    .filter(({ kind }) => kind === 'config')
    .map(({ root }) => {
      const position = analysis.lines.positionAt(inFile(root, root.node).start);
      const at: At = { uri, position };
      return {
        range: { start: position, end: position },
        command: { title: 'Preview request', command: PREVIEW_COMMAND, arguments: [at] },
      };
    });
}
