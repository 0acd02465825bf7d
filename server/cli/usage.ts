import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { asTexts, defineMessages, USAGE_GROUPS, type UsageInput, UsageReport } from '../../shared/ide';
import { findWorkspaces } from '../workspace-files';
import { defineCommand } from './command';
import { EXIT, reasonOf, UsageError } from './exit';
import { escapeControlChars } from './terminal';
import { usageJson, usageText } from './usage-output';

const texts = asTexts(
  defineMessages('cli-usage', {
    summary: 'Total the tokens and the cost of logs, recordings and transcripts.',
    paths: 'Files and folders, or - for standard input.',
    by: 'What each row stands for. The default is model.',
    format: 'The default is text.',
    dialect: 'The provider whose prices apply, if the input has no URLs.',
    missingInput: 'Missing input. Pass a file or a folder.',
    noCalls: 'No calls to a model were found.',
    noCallsIn: '{file} has no calls to a model.',
    unread: {
      one: '{file}: 1 record could not be read, and is not in the totals. Run `llm-dialect normalize` on the file for the cause.',
      other:
        '{file}: {count} records could not be read, and are not in the totals. Run `llm-dialect normalize` on the file for the cause.',
    },
  }),
);

/** Also a rotated or compressed one, such as `app.log.2.gz`. */
const CAPTURE_NAME = /\.(?:jsonl?|ndjson|har|ya?ml|log|txt|sse|out)(?:[.-][\d._-]*\d)?(?:\.gz)?$/i;
const SKIPPED_FOLDERS = new Set(['node_modules', 'site-packages', '.git']);

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: 'PATH…', help: texts.paths() },
  options: {
    by: { choices: USAGE_GROUPS, default: 'model', help: texts.by() },
    format: { choices: ['text', 'json'], default: 'text', help: texts.format() },
    dialect: { value: 'ID', help: texts.dialect() },
  },
  async run({ by, format, dialect }, paths) {
    if (paths.length === 0) throw new UsageError(texts.missingInput());
    const files = paths.flatMap((path) =>
      path !== '-' && statSync(path).isDirectory() ? [...capturesIn(path)] : path,
    );
    const report = new UsageReport(by);
    const workspaces = findWorkspaces();
    // Transcripts are kept outside the project, so the current folder's workspace file applies to them too.
    const workspaceOf = (folder: string): object | undefined => workspaces.inFolder(resolve(folder)).config;
    let hasFailed = false;
    for (const [file] of Map.groupBy(files, (each) => (each === '-' ? each : realpathSync(each))).values() as Iterable<
      [string]
    >) {
      const input = report.open(file, { dialect, workspace: workspaceOf(dirname(file)) ?? workspaceOf('.') });
      try {
        await read(file, input);
      } catch (error) {
        if (!(error as NodeJS.ErrnoException).syscall) throw error;
        warn(`${file}: ${reasonOf(error as NodeJS.ErrnoException)}`);
        hasFailed = true;
      }
      const { calls, unread: count } = input.end();
      if (count > 0) warn(texts.unread({ file, count }));
      else if (calls === 0 && paths.includes(file)) warn(texts.noCallsIn({ file }));
    }
    const result = report.end();
    if (result.totals.calls === 0) warn(texts.noCalls());
    if (format === 'json') console.log(usageJson(result, by));
    else if (result.totals.calls > 0) console.log(usageText(result, by));
    return hasFailed || result.totals.calls === 0 ? EXIT.usage : EXIT.ok;
  },
});

const warn = (text: string): void => console.error(escapeControlChars(`llm-dialect: ${text}`));

/** Unlike `lint`, this reads what git ignores, as logs usually are. */
function* capturesIn(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* SKIPPED_FOLDERS.has(entry.name) ? [] : capturesIn(path);
    else if (CAPTURE_NAME.test(entry.name) && existsSync(path) && statSync(path).isFile()) yield path;
  }
}

/** One buffer serves every read, as many large ones would set off full garbage collections. */
const chunk = Buffer.allocUnsafe(1 << 20);

async function read(file: string, input: UsageInput): Promise<void> {
  if (file === '-') {
    for await (const piece of process.stdin) input.push(piece);
    return;
  }
  const descriptor = openSync(file, 'r');
  try {
    for (;;) {
      const size = readSync(descriptor, chunk);
      if (size === 0) return;
      input.push(chunk.subarray(0, size));
    }
  } finally {
    closeSync(descriptor);
  }
}
