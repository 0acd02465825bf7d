import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { decodeFile, LintedDocument, UnsupportedOptionError } from '../../shared/ide';
import { findWorkspaces } from '../workspace-files';
import { type Command, EXIT, type ExitCode, oneOf, UsageError } from './command';
import { bytesOf } from './files';
import { REPORTERS } from './reporters';
import { escapeControlChars } from './terminal';

export const command: Command = {
  usage: 'CONFIG [--format json|markdown]',
  summary: 'Prints the wire fields that a provider config maps to.',
  options: {
    CONFIG: 'A JSON or YAML file. With several configs in it, the JSON is an array.',
    '--format FORMAT': 'json (the default), or markdown with the same call for curl, Python and TypeScript.',
  },
  async run(args): Promise<ExitCode> {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { format: { type: 'string', default: 'json' } },
    });
    const format = oneOf('format', values.format, ['json', 'markdown']);
    const [file, extra] = positionals;
    if (!file || extra) throw new UsageError('Name one config file.');

    const { workspace } = findWorkspaces().inFolder(dirname(resolve(file)));
    const document = new LintedDocument(decodeFile(bytesOf(file)).text, { filename: file }, workspace);
    const { findings } = document;
    for (const finding of findings) console.error(`${REPORTERS.text.render({ file, finding, document })}\n`);
    if (findings.some(({ severity }) => severity === 'error')) return EXIT.faults;

    if (document.configRanges.length === 0)
      throw new UsageError(`${file} holds no provider config: an object with a model and a known adapter or dialect.`);
    try {
      const requests = document.requests();
      const bodies = requests.map(({ body }) => body);
      const json = JSON.stringify(bodies.length > 1 ? bodies : bodies[0], null, 2);
      console.log(escapeControlChars(format === 'json' ? json : requests.map(({ preview }) => preview()).join('\n')));
      return EXIT.ok;
    } catch (error) {
      if (!(error instanceof UnsupportedOptionError)) throw error;
      console.error(escapeControlChars(`No request can be built. ${error.message}`));
      return EXIT.faults;
    }
  },
};
