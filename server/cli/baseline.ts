// A baseline lists the findings that a project accepts for now, so that only new ones fail.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { asTexts, decodeFile, defineMessages } from '../../shared/ide';
import { UsageError } from './exit';
import type { ReportEntry } from './reporters';

const texts = asTexts(
  defineMessages('baseline', {
    missing: 'The baseline {path} does not exist. Add --update-baseline to create it.',
    invalid: '{path} is not a valid baseline. Restore it, or delete it and add --update-baseline.',
    unsupported: 'The baseline {path} has the unsupported version {version}. Update llm-dialect.',
  }),
);

const VERSION = 1;

/** How often each fingerprint occurs in one file. */
type Counts = Map<string, number>;

/** Names a finding by what it marks. It has no position, pointer or message, as those change while the problem stays. */
function fingerprintOf({ finding: { code, severity, span, call }, document }: ReportEntry): string {
  const marked = document.text.slice(span.start, span.end).replace(/[\s"'\\]/g, '');
  const hash = createHash('sha256').update(`${call?.site.model?.value ?? ''}\n${marked}`);
  return `${severity} ${code} ${hash.digest('hex').slice(0, 12)}`;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function read(path: string): Map<string, Counts> {
  const { text } = decodeFile(readFileSync(path));
  const invalid = new UsageError(texts.invalid({ path }));
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch {
    throw invalid;
  }
  if (!isObject(content) || typeof content.version !== 'number') throw invalid;
  if (content.version !== VERSION) throw new UsageError(texts.unsupported({ path, version: content.version }));
  if (!isObject(content.files)) throw invalid;
  return new Map(
    Object.entries(content.files).map(([file, counts]) => {
      if (!isObject(counts) || !Object.values(counts).every(Number.isInteger)) throw invalid;
      return [file, new Map(Object.entries(counts as Record<string, number>))];
    }),
  );
}

const sorted = <T>(entries: Iterable<[string, T]>): Record<string, T> =>
  Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));

export class Baseline {
  private readonly files: Map<string, Counts>;
  private readonly folder: string;

  constructor(
    private readonly path: string,
    private readonly isUpdating: boolean,
  ) {
    const exists = existsSync(path);
    if (!exists && !isUpdating) throw new UsageError(texts.missing({ path }));
    this.files = exists ? read(path) : new Map();
    this.folder = dirname(resolve(path));
  }

  /** Gives the test of whether a finding of this file is accepted. An update accepts all, in place of the old ones. */
  forFile(file: string): (entry: ReportEntry) => boolean {
    const name = relative(this.folder, resolve(file)).replaceAll(sep, '/');
    const accepted = this.files.get(name);
    const seen: Counts = new Map();
    if (this.isUpdating) this.files.set(name, seen);
    else if (!accepted) return () => false;
    return (entry) => {
      const fingerprint = fingerprintOf(entry);
      const count = (seen.get(fingerprint) ?? 0) + 1;
      seen.set(fingerprint, count);
      return this.isUpdating || count <= (accepted?.get(fingerprint) ?? 0);
    };
  }

  /** After an update, writes the file. A file that was not checked keeps its entries, unless it is gone. */
  save(): void {
    if (!this.isUpdating) return;
    const kept = [...this.files].filter(([name, { size }]) => size > 0 && existsSync(resolve(this.folder, name)));
    const files = sorted(kept.map(([name, counts]): [string, object] => [name, sorted(counts)]));
    writeFileAtomic.sync(this.path, `${JSON.stringify({ version: VERSION, files }, null, 2)}\n`);
  }
}
