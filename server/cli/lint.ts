import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import {
  asTexts,
  decodeFile,
  defineMessages,
  isWorkspaceFile,
  LintedDocument,
  languageOf,
  oldCatalogNote,
  type TextFile,
} from '../../shared/ide';
import { optionsFor } from '../file-options';
import { filesIn, hasNulCharacter, isLintable, readBytes } from '../folder-files';
import { findWorkspaces } from '../workspace-files';
import { Baseline } from './baseline';
import { defineCommand } from './command';
import { EXIT, type ExitCode, reasonOf, UsageError } from './exit';
import { checkDay, TODAY_OPTION } from './project';
import { LintOutput } from './report';
import { REPORTERS, type Reporter } from './reporters';
import { rewrite } from './rewrite';
import { escapeControlChars } from './terminal';

const texts = asTexts(
  defineMessages('cli-lint', {
    summary: 'Check provider configs, requests and SDK calls in files and folders.',
    path: 'A file, a folder, or - for standard input. The default is the current folder.',
    fix: 'Fix all auto-fixable problems. These fixes do not change what the call does.',
    strict: 'Report warnings as errors.',
    url: 'The URL that request bodies are sent to.',
    filename: 'The file name to assume for standard input.',
    format: 'The output format. The default is text.',
    maxWarnings: 'Fail if there are more warnings than this.',
    baseline: 'Report only the findings that this file does not list.',
    updateBaseline: 'Write all current findings to the baseline file.',
    noWarnSkipped: 'Do not name the files that are skipped or have no calls.',
    invalidMaxWarnings: 'Invalid value "{value}" for --max-warnings. Use a whole number, such as 0.',
    missingBaseline: '--update-baseline needs a file. Add --baseline FILE.',
    tooManyWarnings: 'Too many warnings: {count}. The maximum is {limit}.',
    ignored: 'Skipped {file}: the workspace file ignores it.',
    notText: 'Skipped {file}: it is not UTF-8 text, or UTF-16 text with a byte order mark.',
    unsupported: 'Skipped {file}: this type of file is not supported.',
    unparsed: 'Skipped {file}: it has a syntax error, and no call could be read from it.',
    noCalls: 'No provider config, request, SDK call or model id was found in {file}.',
    cannotFixStdin: '--fix does not support standard input. Pass a file.',
    fixed: 'Fixed {file}.',
  }),
);

const STDIN = '-';
const STDIN_NAME = 'stdin';

interface LintRunOptions {
  fix?: boolean;
  strict?: boolean;
  url?: string;
  today?: string;
  filename?: string;
  'no-warn-skipped'?: boolean;
}

type SkipReason = 'ignored' | 'notText' | 'unsupported' | 'unparsed';

/** Why a file in which nothing was found cannot be called clean. */
function skipReasonFor(file: string, text: string, hasFault: boolean): SkipReason | undefined {
  if (hasNulCharacter(text)) return 'notText';
  if (file !== STDIN_NAME && !isLintable(basename(file))) return 'unsupported';
  return hasFault ? 'unparsed' : undefined;
}

class LintRun {
  private readonly workspaces = findWorkspaces();
  private readonly seen = new Set<string>();
  private readonly report: LintOutput;
  private hasUnreadable = false;

  constructor(
    reporter: Reporter,
    private readonly options: LintRunOptions,
    private readonly baseline?: Baseline,
  ) {
    this.report = new LintOutput(reporter);
  }

  /** An input that cannot be read does not keep the others from being checked. */
  async attempt(path: string, work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code) throw error;
      console.error(escapeControlChars(`llm-dialect: ${path}: ${reasonOf(error as Error)}`));
      this.hasUnreadable = true;
      this.report.totals.skipped++;
    }
  }

  async path(path: string): Promise<void> {
    if (path === STDIN) return this.file(this.options.filename ?? STDIN_NAME, () => readFileSync(0));
    if (!statSync(path).isDirectory()) return this.file(path, () => readBytes(path));
    for (const file of filesIn(path, isLintable))
      await this.attempt(file, () => this.file(file, () => readBytes(file), path));
  }

  /** `folder` is the one that the user named, if they did not name the file. */
  private async file(file: string, read: () => Uint8Array, folder?: string): Promise<void> {
    const isGiven = folder === undefined;
    const absolute = resolve(file);
    if (this.seen.has(absolute)) return;
    this.seen.add(absolute);
    const lookup = this.workspaces.inFolder(dirname(absolute));
    const { workspace, path: workspaceFile } = lookup;
    // A broken workspace file changes what is reported, so it is reported too.
    if (lookup.hasErrors && workspaceFile && workspaceFile !== absolute) {
      const name = relative('.', workspaceFile);
      await this.attempt(name, () => this.file(name, () => readBytes(workspaceFile), '.'));
    }
    if (this.workspaces.isIgnored(absolute)) return isGiven ? this.skip(file, 'ignored') : undefined;

    const content = decodeFile(read());
    // A folder holds binary files of every name.
    if (!isGiven && !languageOf(file) && hasNulCharacter(content.text)) return;
    const options = { ...optionsFor(file, folder), strict: this.options.strict, url: this.options.url };
    const open = (text: string): LintedDocument => new LintedDocument(text, options, workspace.on(this.options.today));
    const document = open(this.options.fix ? this.fix(file, content, open(content.text).fixedText()) : content.text);
    await this.check(file, document, isGiven);
  }

  private async check(file: string, document: LintedDocument, isGiven: boolean): Promise<void> {
    const { totals } = this.report;
    const isAccepted = this.baseline?.forFile(file);
    let isRelevant = isWorkspaceFile(file);
    let hasFault = false;
    for (const { calls, ids, findings, hasOtherFault = false } of document.parts()) {
      totals.calls += calls;
      totals.ids += ids;
      isRelevant ||= calls > 0 || (!hasOtherFault && ids + findings.length > 0);
      hasFault ||= hasOtherFault;
      for (const finding of findings) {
        const entry = { file, finding, document };
        if (isAccepted?.(entry)) totals.baselined++;
        else await this.report.add(entry);
      }
    }
    const reason = isRelevant ? undefined : skipReasonFor(file, document.text, hasFault);
    if (reason) return this.skip(file, reason);
    totals.files++;
    if (isGiven && !isRelevant) this.note(texts.noCalls({ file }));
  }

  private skip(file: string, reason: SkipReason): void {
    this.report.totals.skipped++;
    this.note(texts[reason]({ file }));
  }

  private note(text: string): void {
    if (!this.options['no-warn-skipped']) console.error(escapeControlChars(text));
  }

  /** Writes the fixed text, and returns the text that the file has afterwards. */
  private fix(file: string, content: TextFile, fixed: string): string {
    if (fixed === content.text || !rewrite(file, content, fixed)) return content.text;
    console.error(escapeControlChars(texts.fixed({ file })));
    return fixed;
  }

  async finish(maxWarnings: number): Promise<ExitCode> {
    this.baseline?.save();
    await this.report.end();
    const { error, warning } = this.report.totals;
    if (warning > maxWarnings) console.error(texts.tooManyWarnings({ count: warning, limit: maxWarnings }));
    if (this.hasUnreadable) return EXIT.usage;
    return error > 0 || warning > maxWarnings ? EXIT.problems : EXIT.ok;
  }
}

function warningLimit(value: string | undefined): number {
  if (value !== undefined && !/^\d+$/.test(value)) throw new UsageError(texts.invalidMaxWarnings({ value }));
  return Number(value ?? Infinity);
}

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: '[PATH…]', help: texts.path() },
  options: {
    fix: { help: texts.fix() },
    strict: { help: texts.strict() },
    'max-warnings': { value: 'N', help: texts.maxWarnings() },
    baseline: { value: 'FILE', help: texts.baseline() },
    'update-baseline': { help: texts.updateBaseline() },
    'no-warn-skipped': { help: texts.noWarnSkipped() },
    url: { value: 'URL', help: texts.url() },
    today: TODAY_OPTION,
    filename: { value: 'NAME', help: texts.filename() },
    format: { choices: Object.keys(REPORTERS) as (keyof typeof REPORTERS)[], default: 'text', help: texts.format() },
  },
  async run(options, paths) {
    if (options.fix && paths.includes(STDIN)) throw new UsageError(texts.cannotFixStdin());
    checkDay(options.today);
    const maxWarnings = warningLimit(options['max-warnings']);
    const isUpdating = options['update-baseline'] === true;
    if (isUpdating && !options.baseline) throw new UsageError(texts.missingBaseline());
    const baseline = options.baseline ? new Baseline(options.baseline, isUpdating) : undefined;
    const run = new LintRun(REPORTERS[options.format], options, baseline);
    for (const path of paths.length > 0 ? paths : ['.']) await run.attempt(path, () => run.path(path));
    const exitCode = await run.finish(maxWarnings);
    const note = oldCatalogNote(options.today);
    if (note) console[options.format === 'text' ? 'log' : 'error'](note);
    return exitCode;
  },
});
