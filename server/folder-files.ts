import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { isNotebook, languageOf, MAX_DOCUMENT_SIZE, mayUseModels } from '../shared/ide';
import { readFileIfExists } from './workspace-files';

// No character takes more than three bytes for each of its UTF-16 units.
const CERTAINLY_TOO_LARGE = 3 * MAX_DOCUMENT_SIZE + 4;

/** Whether a file may hold a call or use a model id. */
export const isLintable = (path: string): boolean =>
  languageOf(path) !== undefined || isNotebook(path) || mayUseModels(path);

/** As git does, this looks only at the start. */
export const hasNulCharacter = (text: string): boolean => text.slice(0, 8000).includes('\0');

const NOT_THE_USERS = new Set(['node_modules', 'site-packages', '.git', '.ipynb_checkpoints']);

/** The rules of one `.gitignore`, and the way from its folder to the one that is being read. */
interface Scope {
  rules: Ignore;
  prefix: string;
}

function scopeAt(folder: string, prefix = ''): Scope[] {
  const text = readFileIfExists(join(folder, '.gitignore'));
  return text === undefined ? [] : [{ rules: ignore().add(text), prefix }];
}

/** Those from the repository's root down to a folder's parent. */
function scopesAbove(folder: string): Scope[] {
  const scopes: Scope[] = [];
  let prefix = '';
  for (let at = resolve(folder); !existsSync(join(at, '.git')); at = dirname(at)) {
    if (dirname(at) === at) return [];
    prefix = `${basename(at)}/${prefix}`;
    scopes.unshift(...scopeAt(dirname(at), prefix));
  }
  // A user who names an ignored folder means it.
  return isIgnored('', scopes) ? [] : scopes;
}

/** As in git, the nearest file that has a rule for a path decides. */
function isIgnored(name: string, scopes: Scope[]): boolean {
  for (const { rules, prefix } of scopes.toReversed()) {
    const { ignored, unignored } = rules.test(prefix + name);
    if (ignored || unignored) return ignored;
  }
  return false;
}

// A glob library tests each path against the rules of every `.gitignore` in the tree, which took a third of a scan.
function* walk(folder: string, outer: Scope[], isWanted: (path: string) => boolean, from = ''): Generator<string> {
  if (!isReadable(folder)) return;
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  const scopes = entries.some(({ name }) => name === '.gitignore') ? [...outer, ...scopeAt(folder)] : outer;
  for (const entry of entries) {
    const { name } = entry;
    if (NOT_THE_USERS.has(name) || !ignore.isPathValid(name)) continue;
    const path = join(folder, name);
    if (entry.isDirectory()) {
      const inner = scopes.map(({ rules, prefix }) => ({ rules, prefix: `${prefix}${name}/` }));
      if (!isIgnored(`${name}/`, scopes)) yield* walk(path, inner, isWanted, `${from}${name}/`);
    } else if (isWanted(from + name) && !isIgnored(name, scopes)) {
      // A link counts if it leads to a file. One to a folder may be a loop.
      if (entry.isFile() || (existsSync(path) && statSync(path).isFile())) yield path;
    }
  }
}

function isReadable(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The wanted files below a folder, without those that git ignores. */
export const filesIn = (folder: string, isWanted: (path: string) => boolean): string[] => [
  ...walk(folder, scopesAbove(folder), isWanted),
];

/** A file's bytes. Of a file past the size limit, only enough to exceed it. For JSON Lines, the limit is per line. */
export function readBytes(path: string): Uint8Array {
  const descriptor = openSync(path, 'r');
  try {
    if (fstatSync(descriptor).size <= CERTAINLY_TOO_LARGE || languageOf(path) === 'jsonl')
      return readFileSync(descriptor);
    const head = Buffer.allocUnsafe(CERTAINLY_TOO_LARGE);
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
