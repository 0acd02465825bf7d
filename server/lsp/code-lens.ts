import type { CodeLens } from 'vscode-languageserver/node';
import { type At, PREVIEW_COMMAND } from '../../shared/ide';
import type { Documents } from './documents';

export function codeLenses(documents: Documents, uri: string): CodeLens[] {
  return (documents.linted(uri)?.configRanges ?? []).map(({ start: position }) => {
    const at: At = { uri, position };
    return {
      range: { start: position, end: position },
      command: { title: 'Preview request', command: PREVIEW_COMMAND, arguments: [at] },
    };
  });
}
