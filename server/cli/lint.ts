import { readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Severity } from '../../shared/ide';
import { asTexts, decodeFile, defineMessages, LintedDocument, type TextFile } from '../../shared/ide';
import { findWorkspaces } from '../workspace-files';
import { defineCommand } from './command';
import { EXIT, type ExitCode, reasonOf, UsageError } from './exit';
import { bytesOf, filesIn } from './files';
import { isReadOnly } from './read-only';
import { REPORTERS, type Reporter } from './reporters';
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
    cannotFixStdin: '--fix does not support standard input. Pass a file.',
    readOnly: 'Not fixed: {file} is read-only.',
    fixed: 'Fixed {file}.',
    notFixed:
      'Not fixed: {file} is not valid UTF-8 or UTF-16, so writing it would change other bytes. Save it as UTF-8 first.',
  }),
);

const STDIN = '-';

interface LintRunOptions {
  fix?: boolean;
  strict?: boolean;
  url?: string;
  filename?: string;
}

class LintRun {
  private readonly workspaces = findWorkspaces();
  private readonly seen = new Set<string>();
  private readonly rendered: string[] = [];
  private readonly counts: Record<Severity, number> = { error: 0, warning: 0, info: 0 };
  private hasUnreadable = false;

  constructor(
    private readonly reporter: Reporter,
    private readonly options: LintRunOptions,
  ) {}

  /** An input that cannot be read does not keep the others from being checked. */
  async attempt(path: string, work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code) throw error;
      console.error(escapeControlChars(`llm-dialect: ${path}: ${reasonOf(error as Error)}`));
      this.hasUnreadable = true;
    }
  }

  async path(path: string): Promise<void> {
    if (path === STDIN) return this.file(this.options.filename ?? 'stdin', () => readFileSync(0));
    const files = statSync(path).isDirectory() ? await filesIn(path) : [path];
    for (const file of files) await this.attempt(file, () => this.file(file, () => bytesOf(file)));
  }

  private async file(file: string, read: () => Uint8Array): Promise<void> {
    const absolute = resolve(file);
    if (this.seen.has(absolute)) return;
    this.seen.add(absolute);
    const lookup = this.workspaces.inFolder(dirname(absolute));
    const { workspace, path: workspaceFile } = lookup;
    // A broken workspace file changes what is reported, so it is reported too.
    if (lookup.hasErrors && workspaceFile && workspaceFile !== absolute) {
      const name = relative('.', workspaceFile);
      await this.attempt(name, () => this.file(name, () => bytesOf(workspaceFile)));
    }
    if (this.workspaces.isIgnored(absolute)) return;

    const content = decodeFile(read());
    const options = { filename: file, strict: this.options.strict, url: this.options.url };
    const open = (text: string): LintedDocument => new LintedDocument(text, options, workspace);
    const document = open(this.options.fix ? this.fix(file, content, open(content.text).fixedText()) : content.text);
    for (const finding of document.findings) {
      this.counts[finding.severity]++;
      this.rendered.push(this.reporter.render({ file, finding, document }));
    }
  }

  /** Writes the fixed text, and returns the text that the file has afterwards. */
  private fix(file: string, { text, encode }: TextFile, fixed: string): string {
    if (fixed === text) return text;
    if (isReadOnly(file)) {
      console.error(escapeControlChars(texts.readOnly({ file })));
      return text;
    }
    const bytes = encode(fixed);
    if (bytes) writeFileAtomic.sync(file, Buffer.from(bytes));
    console.error(escapeControlChars(bytes ? texts.fixed({ file }) : texts.notFixed({ file })));
    return bytes ? fixed : text;
  }

  finish(): ExitCode {
    const isEmpty = this.hasUnreadable && this.rendered.length === 0 && this.reporter === REPORTERS.text;
    const report = isEmpty ? '' : this.reporter.join(this.rendered, this.counts);
    if (report) console.log(report);
    if (this.hasUnreadable) return EXIT.usage;
    return this.counts.error > 0 ? EXIT.problems : EXIT.ok;
  }
}

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: '[PATH…]', help: texts.path() },
  options: {
    fix: { help: texts.fix() },
    strict: { help: texts.strict() },
    url: { value: 'URL', help: texts.url() },
    filename: { value: 'NAME', help: texts.filename() },
    format: { choices: Object.keys(REPORTERS) as (keyof typeof REPORTERS)[], default: 'text', help: texts.format() },
  },
  async run(options, paths) {
    if (options.fix && paths.includes(STDIN)) throw new UsageError(texts.cannotFixStdin());
    const run = new LintRun(REPORTERS[options.format], options);
    for (const path of paths.length > 0 ? paths : ['.']) await run.attempt(path, () => run.path(path));
    return run.finish();
  },
});
