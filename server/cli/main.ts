#!/usr/bin/env node
import { version } from '../../package.json';
import { asTexts, defineMessages } from '../../shared/ide';
import type { Command } from './command';
import { withCompileCache } from './compile-cache';
import { EXIT, type ExitCode, reasonOf, UsageError } from './exit';
import { escapeControlChars, table } from './terminal';

const texts = asTexts(
  defineMessages('cli', {
    usage: 'Usage: llm-dialect COMMAND [--help]',
    unknownCommand: 'Unknown command "{name}".',
    missingCommand: 'Missing command.',
  }),
);

// The build gives each command a file of its own, so that a command loads only its own code.
const COMMANDS = new Map<string, () => Promise<{ command: Command }>>([
  ['lint', () => import('./lint')],
  ['inventory', () => import('./inventory')],
  ['migrate', () => import('./migrate')],
  ['normalize', () => import('./normalize')],
  ['usage', () => import('./usage')],
  ['probe', () => import('./probe')],
  ['request', () => import('./request')],
  ['check-schema', () => import('./check-schema')],
  ['models', () => import('./models')],
  ['record', () => import('./record')],
  ['replay', () => import('./replay')],
  ['redact', () => import('./redact')],
  ['lsp', () => import('./lsp')],
]);

async function overview(): Promise<string> {
  const rows = [...COMMANDS].map(async ([name, load]) => [` ${name}`, (await load()).command.summary]);
  return `${texts.usage()}\n\n${table(await Promise.all(rows))}`;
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
    throw new UsageError(`${name ? texts.unknownCommand({ name }) : texts.missingCommand()}\n\n${await overview()}`);
  const { command } = await withCompileCache(load);
  // What follows `--` is not ours, as in `record -- app --help`.
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return options.some(isHelp) ? print(command.help(name)) : command.run(args);
}

function fail(error: NodeJS.ErrnoException): ExitCode {
  // Usage errors, file system errors and those of `parseArgs` have a code. Anything else is our bug.
  const isExpected = typeof error.code === 'string';
  const message = error.path ? `${error.path}: ${reasonOf(error)}` : error.message;
  console.error(escapeControlChars(`llm-dialect: ${isExpected ? message : error.stack}`));
  return EXIT.usage;
}

// In `llm-dialect lint | head`, `head` closes the pipe early. That is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exit(fail(error));
});

void run(process.argv.slice(2))
  .catch(fail)
  .then((code) => {
    process.exitCode = code;
  });
