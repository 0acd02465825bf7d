import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { decodeFile } from '../../shared/base/text-file';
import { WorkspaceResolver } from '../../shared/config/resolver';
import { callSitesOf } from '../../shared/ide/locate';
import { previewOf } from '../../shared/ide/preview/preview';
import { withVariables } from '../../shared/ide/preview/secrets';
import { build, UnsupportedOptionError } from '../../shared/lint/build-request';
import { lintFile } from '../../shared/lint/engine/lint-file';
import { Lines } from '../../shared/syntax/lines';
import { readFileIfExists } from '../workspace-files';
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

    const { workspace } = new WorkspaceResolver(readFileIfExists).inFolder(dirname(resolve(file)));
    const lines = new Lines(decodeFile(bytesOf(file)).text);
    const findings = lintFile(lines, { filename: file }, workspace);
    for (const finding of findings)
      console.error(`${REPORTERS.text.render({ file, finding, lines, matrix: workspace.matrix })}\n`);
    if (findings.some(({ severity }) => severity === 'error')) return EXIT.faults;

    const configs = callSitesOf(lines.text, { filename: file }, workspace).filter(({ kind }) => kind === 'config');
    if (configs.length === 0)
      throw new UsageError(`${file} holds no provider config: an object with a model and a known adapter or dialect.`);
    try {
      const built = configs.map((config) => build(config, lines, workspace));
      const bodies = built.map(({ body }) => withVariables(body));
      const json = JSON.stringify(bodies.length > 1 ? bodies : bodies[0], null, 2);
      console.log(
        escapeControlChars(format === 'json' ? json : built.map(({ call, body }) => previewOf(call, body)).join('\n')),
      );
      return EXIT.ok;
    } catch (error) {
      if (!(error instanceof UnsupportedOptionError)) throw error;
      console.error(escapeControlChars(`No request can be built. ${error.message}`));
      return EXIT.faults;
    }
  },
};
