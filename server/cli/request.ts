import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { decodeFile } from '../../shared/base/text-file';
import { Workspaces } from '../../shared/config/resolver';
import { subjectsOf } from '../../shared/ide/locate';
import { previewOf } from '../../shared/ide/preview/preview';
import { withVariables } from '../../shared/ide/preview/secrets';
import { build, UnsupportedOptionError } from '../../shared/lint/build-request';
import { diagnose } from '../../shared/lint/engine/lint-file';
import { Lines } from '../../shared/syntax/lines';
import { savedText } from '../saved-text';
import { type Command, EXIT, type ExitCode, oneOf, UsageError } from './command';
import { bytesOf } from './files';
import { REPORTERS } from './reporters';
import { inert } from './terminal';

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

    const { workspace } = new Workspaces(savedText).inFolder(dirname(resolve(file)));
    const lines = new Lines(decodeFile(bytesOf(file)).text);
    const diagnoses = diagnose(lines, { filename: file }, workspace);
    for (const diagnosis of diagnoses)
      console.error(`${REPORTERS.text.render({ file, diagnosis, lines, matrix: workspace.matrix })}\n`);
    if (diagnoses.some(({ severity }) => severity === 'error')) return EXIT.faults;

    const configs = subjectsOf(lines.text, { filename: file }, workspace).filter(({ kind }) => kind === 'config');
    if (configs.length === 0)
      throw new UsageError(`${file} holds no provider config: an object with a model and a known adapter or dialect.`);
    try {
      const built = configs.map((config) => build(config, lines, workspace));
      const bodies = built.map(({ body }) => withVariables(body));
      const json = JSON.stringify(bodies.length > 1 ? bodies : bodies[0], null, 2);
      console.log(
        inert(format === 'json' ? json : built.map(({ intent, body }) => previewOf(intent, body)).join('\n')),
      );
      return EXIT.ok;
    } catch (error) {
      if (!(error instanceof UnsupportedOptionError)) throw error;
      console.error(inert(`No request can be built. ${error.message}`));
      return EXIT.faults;
    }
  },
};
