import { type At, asTexts, defineMessages, PREVIEW_COMMAND } from '../../shared/ide';
import type { Documents } from './documents';
import type { CodeLens } from './library';

const texts = asTexts(
  defineMessages('request-lens', {
    preview: 'Preview request',
  }),
);

export function codeLenses(documents: Documents, uri: string): CodeLens[] {
  return (documents.linted(uri)?.configRanges ?? []).map(({ start: position }) => {
    const at: At = { uri, position };
    return {
      range: { start: position, end: position },
      command: { title: texts.preview(), command: PREVIEW_COMMAND, arguments: [at] },
    };
  });
}
