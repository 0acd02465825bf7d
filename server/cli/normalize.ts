import { once } from 'node:events';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import {
  ADAPTER_IDS,
  createNormalizer,
  decodeFile,
  isLoss,
  type NormalizedResponse,
  type NormalizeOptions,
  parseSchema,
} from '../../shared/ide';
import { findWorkspaces } from '../workspace-files';
import { type Command, EXIT, type ExitCode, oneOf, UsageError } from './command';
import { asJson } from './normalize-json';
import { asText } from './normalize-text';

const MEGABYTE = 1024 * 1024;
const PROGRESS_INTERVAL = 250;

export const command: Command = {
  usage: '[FILE|-] [OPTIONS]',
  summary: 'Read a response, a stream or a log, and say what is wrong with it.',
  options: {
    '--format text|json': 'JSON is an array of responses.',
    '--index N': 'Show only the response with this number in the table, from 1.',
    '--schema FILE': 'Hold the answer against a JSON Schema.',
    '--adapter ID': 'Read only this protocol, instead of detecting it.',
    '--dialect ID': 'Name the host in the result.',
    '--status CODE': 'The HTTP status that came with the body.',
    '--starts-in-thinking': 'The text is reasoning until </think>.',
  },
  run,
};

async function run(args: string[]): Promise<ExitCode> {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      format: text,
      index: text,
      schema: text,
      adapter: text,
      dialect: text,
      status: text,
      'starts-in-thinking': { type: 'boolean' },
    },
  });
  if (positionals.length > 1) throw new UsageError('normalize reads one file.');
  if (positionals.length === 0 && process.stdin.isTTY) throw new UsageError('Name a file, or pipe a response in.');
  const [file = '-'] = positionals;
  const format = oneOf('format', values.format ?? 'text', ['text', 'json']);
  const index = wholeNumber('index', values.index);
  const all = await read(file, {
    adapter: values.adapter && oneOf('adapter', values.adapter, ADAPTER_IDS),
    dialect: values.dialect,
    status: wholeNumber('status', values.status),
    schema: values.schema === undefined ? undefined : readSchema(values.schema),
    workspace: findWorkspaces().inFolder(dirname(resolve(file))).config,
    startsInThinking: values['starts-in-thinking'],
  });
  const responses = index === undefined ? all : all.slice(index - 1, index);
  if (responses.length === 0) throw new UsageError(`--index takes a number from 1 to ${all.length} for this input.`);
  await print(format === 'json' ? asJson(responses) : asText(responses, file === '-' ? 'stdin' : file));
  return exitCodeFor(responses);
}

function wholeNumber(option: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(value)) throw new UsageError(`--${option} takes a whole number from 1 on, not "${value}".`);
  return Number(value);
}

function readSchema(file: string): object | boolean {
  const schema = parseSchema(decodeFile(readFileSync(file)).text);
  if (schema !== undefined) return schema;
  throw new UsageError(`${file} is not a JSON Schema: it must be a JSON object.`);
}

async function read(file: string, options: NormalizeOptions): Promise<NormalizedResponse[]> {
  const stats = file === '-' ? undefined : statSync(file);
  if (stats?.isDirectory()) throw new UsageError(`${file} is a folder. Name a file.`);
  const normalizer = createNormalizer(options);
  const progress = createProgress(stats?.size);
  for await (const chunk of stats ? createReadStream(file, { highWaterMark: MEGABYTE }) : process.stdin) {
    normalizer.push(chunk);
    progress.advance(chunk.length);
  }
  progress.clear();
  return normalizer.end();
}

/** Shows on a terminal how much was read, once reading has taken a moment. */
function createProgress(size: number | undefined): { advance(bytes: number): void; clear(): void } {
  const { stderr } = process;
  let done = 0;
  let shownAt = Date.now();
  let isShown = false;
  const show = (text: string): void => {
    stderr.cursorTo(0);
    stderr.clearLine(1);
    stderr.write(text);
  };
  return {
    advance(bytes: number): void {
      done += bytes;
      if (!stderr.isTTY || Date.now() - shownAt < PROGRESS_INTERVAL) return;
      show(`Read ${(done / MEGABYTE).toFixed(1)} MB${size ? ` (${Math.floor((100 * done) / size)}%)` : ''}`);
      [shownAt, isShown] = [Date.now(), true];
    },
    clear: (): void => (isShown ? show('') : undefined),
  };
}

async function print(pieces: Iterable<string>): Promise<void> {
  const { stdout } = process;
  for (const piece of pieces) {
    if (stdout.write(piece)) continue;
    // A closed pipe never drains.
    const hasDrained = !stdout.destroyed && (await once(stdout, 'drain').catch(() => false));
    if (!hasDrained) return;
  }
}

function exitCodeFor(responses: NormalizedResponse[]): ExitCode {
  if (responses.some(({ error }) => error?.source === 'input')) return EXIT.usage;
  const isFaulty = ({ error, is_finished, findings }: NormalizedResponse): boolean =>
    error !== null || !is_finished || findings.some(isLoss);
  return responses.some(isFaulty) ? EXIT.faults : EXIT.ok;
}
