import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import {
  asTexts,
  decodeFile,
  defineMessages,
  LintedDocument,
  type ProbeSubject,
  type ProbeText,
  planProbe,
  probeHeaders,
  probeMarkdown,
  probeText,
  runProbe,
} from '../../shared/ide';
import { readBytes } from '../folder-files';
import { parseEndpoint } from '../net/endpoint';
import { probeSender } from '../net/probe';
import { findWorkspaces } from '../workspace-files';
import { defineCommand } from './command';
import { EXIT, UsageError } from './exit';
import { escapeControlChars, table } from './terminal';

const texts = asTexts(
  defineMessages('cli-probe', {
    summary: 'Test which options an endpoint honours, with a few small requests. It asks before it sends.',
    config: 'A JSON or YAML file with a provider config, or - for standard input.',
    keyVariable: "The environment variable with the key. Without it, only a vendor's own host gets a key.",
    url: "The base URL, instead of the config's.",
    index: 'Which config of the file to test, counted from 1.',
    dryRun: 'Show the plan, and send nothing.',
    yes: 'Send without asking.',
    timeout: 'How long to wait for each reply. The default is 120.',
    format: 'The default is text.',
    filename: 'The file name to assume for standard input.',
    needsOneFile: 'Pass exactly one config file.',
    noConfig:
      'No provider config found in {file}. A config is an object with a `model` and a known `adapter` or `dialect`.',
    chooseConfig: {
      one: '{file} has only 1 config.',
      other: '{file} has {count} configs. Choose one with --index, from 1 to {count}.',
    },
    invalidTimeout: 'Invalid value for --timeout. Use a number of seconds, up to 3600.',
    noKey: 'The environment variable {variable} is not set, so nothing was sent.',
    noTerminal: 'There is no terminal to ask on, so nothing was sent. Pass --yes to agree to this plan.',
    question: 'Send these requests? [y/N] ',
    declined: 'Nothing was sent.',
    progress: 'Request {number} of at most {count}',
  }),
);

const STDIN = '-';

async function subjectIn(
  file: string,
  options: { filename?: string; index?: string; url?: string },
): Promise<ProbeSubject> {
  const filename = file === STDIN ? (options.filename ?? 'stdin.yaml') : file;
  const { text } = decodeFile(file === STDIN ? await buffer(process.stdin) : readBytes(file));
  const { workspace } = findWorkspaces().inFolder(dirname(resolve(filename)));
  const document = new LintedDocument(text, { filename }, workspace);
  const count = document.configRanges.length;
  if (count === 0) throw new UsageError(texts.noConfig({ file: filename }));
  const subject = document.probeSubject(Number(options.index ?? (count === 1 ? 1 : 0)) - 1, options.url);
  if (!subject) throw new UsageError(texts.chooseConfig({ file: filename, count }));
  return subject;
}

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) throw new UsageError(texts.noTerminal());
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D close it without an answer.
  const answer = await new Promise<string>((resolve) =>
    terminal.on('close', () => resolve('')).question(texts.question(), resolve),
  );
  terminal.close();
  if (!/^y(?:es)?$/i.test(answer.trim())) throw new UsageError(texts.declined());
}

const plainText = ({ title, table: rows, notes, entry }: ProbeText): string =>
  [title, table(rows), ...notes, entry].filter(Boolean).join('\n\n');

const asJson = (value: object): string => JSON.stringify(value, null, 2);
const print = (text: string): void => console.log(escapeControlChars(text));

/** A line that the next one overwrites in a terminal, and a message for an editor that started the command. */
function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  process.send?.(text);
}

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: 'CONFIG', help: texts.config() },
  options: {
    'key-variable': { value: 'NAME', help: texts.keyVariable() },
    url: { value: 'URL', help: texts.url() },
    index: { value: 'N', help: texts.index() },
    'dry-run': { help: texts.dryRun() },
    yes: { help: texts.yes() },
    timeout: { value: 'SECONDS', default: '120', help: texts.timeout() },
    format: { choices: ['text', 'json', 'markdown'], default: 'text', help: texts.format() },
    filename: { value: 'NAME', help: texts.filename() },
  },
  async run(options, [file, extra]) {
    const { format } = options;
    const seconds = Number(options.timeout);
    if (!file || extra) throw new UsageError(texts.needsOneFile());
    if (!(seconds > 0 && seconds <= 3600)) throw new UsageError(texts.invalidTimeout());
    const subject = await subjectIn(file, options);
    const endpoint = parseEndpoint(subject.baseUrl);
    const plan = planProbe(subject, endpoint.href, options['key-variable']);
    const summary = plan.summary.join('\n');
    if (options['dry-run']) {
      print(format === 'json' ? asJson({ plan }) : summary);
      return EXIT.ok;
    }

    console.error(escapeControlChars(`${summary}\n`));
    const variable = plan.key_variable;
    const key = variable ? process.env[variable]?.trim() : undefined;
    if (variable && !key) throw new UsageError(texts.noKey({ variable }));
    if (!options.yes) await confirm();

    // A probe costs money, so it must not outlive the editor that started it.
    process.once('disconnect', () => process.exit(EXIT.usage)).channel?.unref();
    const send = probeSender(endpoint, probeHeaders(subject, key), seconds);
    let number = 0;
    const report = await runProbe(subject, plan, (request) => {
      showProgress(texts.progress({ number: ++number, count: plan.requests }));
      return send(request);
    });
    showProgress('');
    const text = probeText(plan, report);
    print(format === 'json' ? asJson({ plan, ...report }) : (format === 'text' ? plainText : probeMarkdown)(text));
    if (!report.workspace) return EXIT.usage;
    return report.rows.some(({ verdict }) => verdict === 'broken') ? EXIT.problems : EXIT.ok;
  },
});
