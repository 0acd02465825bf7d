import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { asTexts, defineMessages, MAX_DOCUMENT_SIZE, redact } from '../../shared/ide';
import { defineCommand } from './command';
import { EXIT, UsageError } from './exit';
import { escapeControlChars, warn } from './terminal';

const texts = asTexts(
  defineMessages('cli-redact', {
    summary: 'Print a capture without credentials and without your text, for a bug report.',
    file: 'Any file that `normalize` reads, or - for standard input.',
    needsOneFile: 'Pass exactly one file.',
  }),
);

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: 'FILE|-', help: texts.file() },
  options: {},
  async run(_options, [file, extra]) {
    if (!file || extra) throw new UsageError(texts.needsOneFile());
    // One byte past the limit is enough for a refusal.
    const input = file === '-' ? process.stdin : createReadStream(file, { end: MAX_DOCUMENT_SIZE });
    const result = redact(await buffer(input));
    if ('refusal' in result) throw new UsageError(result.refusal);
    const { bytes, warning } = result;
    process.stdout.write(process.stdout.isTTY ? escapeControlChars(Buffer.from(bytes).toString()) : bytes);
    if (!warning) return EXIT.ok;
    warn(warning);
    return EXIT.problems;
  },
});
