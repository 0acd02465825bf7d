import { asTexts, defineMessages } from '../../shared/ide';
import { tuneEngineForEdits } from '../lsp/engine-flags';
import { serve } from '../lsp/server';
import { defineCommand } from './command';
import { EXIT, UsageError } from './exit';

const texts = asTexts(
  defineMessages('cli-lsp', {
    summary: 'Run the language server.',
    stdio: 'Use standard input and output. Required.',
    missingStdio: 'The language server only supports standard input and output. Add --stdio.',
  }),
);

export const command = defineCommand({
  summary: texts.summary(),
  options: { stdio: { help: texts.stdio() } },
  // Editors add options of their own, such as `--clientProcessId=123`.
  ignoresUnknownOptions: true,
  async run({ stdio }) {
    if (!stdio) throw new UsageError(texts.missingStdio());
    tuneEngineForEdits();
    serve();
    return EXIT.ok;
  },
});
