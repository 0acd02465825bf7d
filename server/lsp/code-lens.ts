import { type At, asTexts, defineMessages, PREVIEW_COMMAND, PROBE_COMMAND, type ProbeTarget } from '../../shared/ide';
import type { Documents } from './documents';
import type { CodeLens } from './library';

const texts = asTexts(
  defineMessages('request-lens', {
    preview: 'Preview request',
    probe: 'Test endpoint',
  }),
);

export function codeLenses(documents: Documents, uri: string): CodeLens[] {
  return (documents.linted(uri)?.configRanges ?? []).flatMap(({ start: position }, index) => {
    const commands = [
      { title: texts.preview(), command: PREVIEW_COMMAND, arguments: [{ uri, position } satisfies At] },
      { title: texts.probe(), command: PROBE_COMMAND, arguments: [{ uri, index } satisfies ProbeTarget] },
    ];
    return commands.map((command) => ({ range: { start: position, end: position }, command }));
  });
}
