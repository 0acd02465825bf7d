import { dirname, resolve } from 'node:path';
import {
  asTexts,
  decodeFile,
  defineMessages,
  joinSentences,
  LintedDocument,
  UnsupportedOptionError,
} from '../../shared/ide';
import { readBytes } from '../folder-files';
import { findWorkspaces } from '../workspace-files';
import { defineCommand } from './command';
import { EXIT, UsageError } from './exit';
import { REPORTERS } from './reporters';
import { escapeControlChars } from './terminal';

const texts = asTexts(
  defineMessages('cli-request', {
    summary: 'Print the request fields that a provider config maps to.',
    config: 'A JSON or YAML file. If it has several configs, the output is an array.',
    format: 'The default is json. Markdown adds the same call for curl, Python and TypeScript.',
    needsOneFile: 'Pass exactly one config file.',
    noConfig:
      'No provider config found in {file}. A config is an object with a `model` and a known `adapter` or `dialect`.',
    cannotBuild: 'The request cannot be built.',
  }),
);

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: 'CONFIG', help: texts.config() },
  options: { format: { choices: ['json', 'markdown'], default: 'json', help: texts.format() } },
  async run({ format }, [file, extra]) {
    if (!file || extra) throw new UsageError(texts.needsOneFile());

    const { workspace } = findWorkspaces().inFolder(dirname(resolve(file)));
    const document = new LintedDocument(decodeFile(readBytes(file)).text, { filename: file }, workspace);
    const { findings } = document;
    for (const finding of findings) console.error(`${REPORTERS.text.render({ file, finding, document })}\n`);
    if (findings.some(({ severity }) => severity === 'error')) return EXIT.problems;

    if (document.configRanges.length === 0) throw new UsageError(texts.noConfig({ file }));
    try {
      const requests = document.requests();
      const bodies = requests.map(({ body }) => body);
      const json = JSON.stringify(bodies.length > 1 ? bodies : bodies[0], null, 2);
      console.log(escapeControlChars(format === 'json' ? json : requests.map(({ preview }) => preview()).join('\n')));
      return EXIT.ok;
    } catch (error) {
      if (!(error instanceof UnsupportedOptionError)) throw error;
      console.error(escapeControlChars(joinSentences(texts.cannotBuild(), error.message)));
      return EXIT.problems;
    }
  },
});
