#!/usr/bin/env node
import { version } from '../../package.json';
import { type Command, EXIT, type ExitCode, reasonOf, UsageError } from './command';
import { escapeControlChars, table } from './terminal';

// Each is loaded on demand, so that a command pays only for its own start.
const COMMANDS = new Map<string, () => Promise<{ command: Command }>>([
  ['lint', () => import('./lint')],
  ['normalize', () => import('./normalize')],
  ['request', () => import('./request')],
  ['models', () => import('./models')],
  ['lsp', () => import('./lsp')],
]);

async function overview(): Promise<string> {
  const rows = [...COMMANDS].map(async ([name, load]) => [` ${name}`, (await load()).command.summary]);
  return `Usage: llm-dialect COMMAND [--help]\n\n${table(await Promise.all(rows))}`;
}

function helpFor(name: string, { usage, summary, options }: Command): string {
  const rows = Object.entries(options).map(([option, meaning]) => [` ${option}`, meaning]);
  return `Usage: llm-dialect ${name} ${usage}\n\n${summary}\n\n${table(rows)}`.trimEnd();
}

function print(text: string): ExitCode {
  console.log(text);
  return EXIT.ok;
}

const isHelp = (argument?: string): boolean => argument === '--help' || argument === '-h';

async function run([name, ...args]: string[]): Promise<ExitCode> {
  if (name === '--version') return print(version);
  if (isHelp(name)) return print(await overview());
  const load = COMMANDS.get(name ?? '');
  if (!name || !load)
    throw new UsageError(`${name ? `Unknown command "${name}".` : 'Name a command.'}\n\n${await overview()}`);
  const { command } = await load();
  return args.some(isHelp) ? print(helpFor(name, command)) : command.run(args);
}

function fail(error: NodeJS.ErrnoException): ExitCode {
  // Faults of usage, of the file system and of argument parsing have a code; anything else is our bug.
  const isExpected = typeof error.code === 'string';
  const message = error.path ? `${error.path}: ${reasonOf(error)}` : error.message;
  console.error(escapeControlChars(`llm-dialect: ${isExpected ? message : error.stack}`));
  return EXIT.usage;
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exit(fail(error));
});

void run(process.argv.slice(2))
  .catch(fail)
  .then((code) => {
    process.exitCode = code;
  });
