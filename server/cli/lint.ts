import { readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import type { Severity } from '../../shared/ide';
import { decodeFile, LintedDocument, type TextFile } from '../../shared/ide';
import { findWorkspaces } from '../workspace-files';
import { type Command, EXIT, type ExitCode, oneOf, reasonOf, UsageError } from './command';
import { bytesOf, filesIn } from './files';
import { REPORTERS, type Reporter } from './reporters';
import { escapeControlChars } from './terminal';

const STDIN = '-';

interface Options {
  fix?: boolean;
  strict?: boolean;
  url?: string;
  filename?: string;
}

class Run {
  private readonly workspaces = findWorkspaces();
  private readonly seen = new Set<string>();
  private readonly rendered: string[] = [];
  private readonly counts: Record<Severity, number> = { error: 0, warning: 0, info: 0 };
  private hasUnreadable = false;

  constructor(
    private readonly reporter: Reporter,
    private readonly options: Options,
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

  /** Writes the fixed text, and gives the text that the file has afterwards. */
  private fix(file: string, { text, encode }: TextFile, fixed: string): string {
    if (fixed === text) return text;
    const bytes = encode(fixed);
    if (bytes) writeFileAtomic.sync(file, Buffer.from(bytes));
    const reason = 'is not valid UTF-8 or UTF-16, and writing it would change other bytes. Save it as UTF-8 first';
    console.error(escapeControlChars(bytes ? `Fixed ${file}.` : `Not fixed: ${file} ${reason}.`));
    return bytes ? fixed : text;
  }

  finish(): ExitCode {
    const isEmpty = this.hasUnreadable && this.rendered.length === 0 && this.reporter === REPORTERS.text;
    const report = isEmpty ? '' : this.reporter.join(this.rendered, this.counts);
    if (report) console.log(report);
    if (this.hasUnreadable) return EXIT.usage;
    return this.counts.error > 0 ? EXIT.faults : EXIT.ok;
  }
}

export const command: Command = {
  usage: '[PATH…] [--fix] [--strict] [--url URL] [--format text|json|sarif|github]',
  summary: 'Checks provider configs, requests and SDK calls in files and folders.',
  options: {
    PATH: 'A file, a folder (by default this one), or - for standard input.',
    '--fix': 'Makes the fixes that change neither what is asked for nor what the vendor does.',
    '--strict': 'Makes warnings errors.',
    '--url URL': 'Where request bodies are sent.',
    '--filename NAME': 'The name by which standard input is read.',
    '--format FORMAT': 'text (the default), json, sarif or github.',
  },
  async run(args): Promise<ExitCode> {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        fix: { type: 'boolean' },
        strict: { type: 'boolean' },
        url: { type: 'string' },
        filename: { type: 'string' },
        format: { type: 'string', default: 'text' },
      },
    });
    if (values.fix && positionals.includes(STDIN))
      throw new UsageError('--fix needs a file to write, not standard input.');
    const format = oneOf('format', values.format, Object.keys(REPORTERS) as (keyof typeof REPORTERS)[]);
    const run = new Run(REPORTERS[format], values);
    for (const path of positionals.length > 0 ? positionals : ['.']) await run.attempt(path, () => run.path(path));
    return run.finish();
  },
};
