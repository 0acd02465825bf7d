import { CodeLens, type CodeLensProvider, Range } from 'vscode';
import { asTexts, defineMessages } from '../../shared/ide';

const texts = asTexts(
  defineMessages('response-lens', {
    normalize: 'Normalize response',
  }),
);

export const normalizeLens: CodeLensProvider = {
  provideCodeLenses: ({ uri }): CodeLens[] => [
    new CodeLens(new Range(0, 0, 0, 0), {
      title: texts.normalize(),
      command: 'llmDialect.normalizeResponse',
      // As the Explorer passes them, so that the whole file is read whatever is selected.
      arguments: [uri, [uri]],
    }),
  ],
};
