import { createReadStream, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  ADAPTER_IDS,
  asTexts,
  createNormalizer,
  decodeFile,
  defineMessages,
  isLoss,
  type NormalizedResponse,
  type NormalizeOptions,
  parseSchema,
} from '../../shared/ide';
import { findWorkspaces } from '../workspace-files';
import { defineCommand } from './command';
import { EXIT, UsageError } from './exit';
import { jsonPrinter } from './normalize-json';
import { textPrinter } from './normalize-text';

const texts = asTexts(
  defineMessages('cli-normalize', {
    summary: 'Read a response, a stream or a log, and report what is wrong with it.',
    file: 'A file, or - for standard input, which is the default.',
    format: 'The default is text. JSON is an array of responses.',
    index: 'Show only the response with this number in the table. The first is 1.',
    schema: 'Validate the answer against a JSON Schema.',
    adapter: 'Read the input as this protocol, instead of detecting it.',
    dialect: 'The provider that sent the response.',
    status: 'The HTTP status that came with the body.',
    startsInThinking: 'Treat the text before </think> as reasoning.',
    tooManyFiles: 'Too many files. Pass only one.',
    missingInput: 'Missing input. Pass a file, or pipe a response to standard input.',
    indexOutOfRange: {
      one: '--index is out of range. This input has only 1 response.',
      other: '--index is out of range. This input has {count} responses.',
    },
    invalidNumber: 'Invalid value "{value}" for --{option}. Use a whole number of 1 or more.',
    invalidSchema: '{file} is not a JSON Schema. It must contain a JSON object.',
    isFolder: '{file} is a folder. Pass a file.',
    progress: 'Read {megabytes} MB',
    progressOfFile: 'Read {megabytes} MB ({percent}%)',
  }),
);

const MEGABYTE = 1024 * 1024;
const WRITE_SIZE = 1 << 16;
const PROGRESS_INTERVAL = 250;

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: '[FILE|-]', help: texts.file() },
  options: {
    format: { choices: ['text', 'json'], default: 'text', help: texts.format() },
    index: { value: 'N', help: texts.index() },
    schema: { value: 'FILE', help: texts.schema() },
    adapter: { value: 'ID', choices: ADAPTER_IDS, help: texts.adapter() },
    dialect: { value: 'ID', help: texts.dialect() },
    status: { value: 'CODE', help: texts.status() },
    'starts-in-thinking': { help: texts.startsInThinking() },
  },
  async run(options, files) {
    if (files.length > 1) throw new UsageError(texts.tooManyFiles());
    if (files.length === 0 && process.stdin.isTTY) throw new UsageError(texts.missingInput());
    const [file = '-'] = files;
    const index = wholeNumber('index', options.index);
    const batches = read(file, {
      adapter: options.adapter,
      dialect: options.dialect,
      status: wholeNumber('status', options.status),
      schema: options.schema === undefined ? undefined : readSchema(options.schema),
      workspace: findWorkspaces().inFolder(dirname(resolve(file))).config,
      startsInThinking: options['starts-in-thinking'],
    });
    const printer = options.format === 'json' ? jsonPrinter() : textPrinter(file === '-' ? 'stdin' : file);
    let count = 0;
    let hasResponse = false;
    let hasProblems = false;
    function* outputFor(responses: NormalizedResponse[]): Generator<string> {
      for (const response of responses) {
        if (++count !== (index ?? count)) continue;
        hasResponse ||= response.error?.source !== 'input';
        hasProblems ||= hasProblem(response);
        yield* printer.add(response);
      }
    }
    for await (const responses of batches) await print(outputFor(responses));
    if (count < (index ?? 0)) throw new UsageError(texts.indexOutOfRange({ count }));
    await print(printer.end());
    if (!hasResponse) return EXIT.usage;
    return hasProblems ? EXIT.problems : EXIT.ok;
  },
});

function wholeNumber(option: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(value)) throw new UsageError(texts.invalidNumber({ option, value }));
  return Number(value);
}

function readSchema(file: string): object | boolean {
  const schema = parseSchema(decodeFile(readFileSync(file)).text);
  if (schema !== undefined) return schema;
  throw new UsageError(texts.invalidSchema({ file }));
}

async function* read(file: string, options: NormalizeOptions): AsyncGenerator<NormalizedResponse[]> {
  const stats = file === '-' ? undefined : statSync(file);
  if (stats?.isDirectory()) throw new UsageError(texts.isFolder({ file }));
  const normalizer = createNormalizer(options);
  const progress = createProgress(stats?.size);
  for await (const chunk of stats ? createReadStream(file, { highWaterMark: MEGABYTE }) : process.stdin) {
    normalizer.push(chunk);
    const settled = normalizer.take();
    if (settled.length > 0) {
      progress.clear();
      yield settled;
    }
    progress.advance(chunk.length);
  }
  progress.clear();
  yield normalizer.end();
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
      const megabytes = (done / MEGABYTE).toFixed(1);
      show(
        size
          ? texts.progressOfFile({ megabytes, percent: Math.floor((100 * done) / size) })
          : texts.progress({ megabytes }),
      );
      [shownAt, isShown] = [Date.now(), true];
    },
    clear: (): void => (isShown ? show('') : undefined),
  };
}

/** Takes every piece, even if the output is closed. Short pieces are joined, as each write has a cost. */
async function print(pieces: Iterable<string>): Promise<void> {
  let text = '';
  for (const piece of pieces) {
    text += piece;
    if (text.length < WRITE_SIZE) continue;
    await write(text);
    text = '';
  }
  if (text) await write(text);
}

/** The callback comes for a closed pipe too, which never drains. */
const write = (text: string): Promise<unknown> => new Promise((done) => process.stdout.write(text, done));

const hasProblem = ({ error, is_finished, findings }: NormalizedResponse): boolean =>
  error !== null || !is_finished || findings.some(isLoss);
