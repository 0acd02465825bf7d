import { isWorkspaceFile } from '../config/file-names';
import { defaultWorkspace, type ResolvedWorkspace } from '../config/workspace';
import type { ReadFile } from '../syntax/code/project';
import { type Language, languageOf } from '../syntax/file-types';
import { type Discovery, discoverParts, NOTHING_FOUND } from './discover';
import type { ExtractContext } from './extractor';
import { isOtherLanguage } from './ids/file-kinds';
import { extractorsFor } from './prefilter';

export interface FileOptions {
  filename: string;
  /** An editor's language id, for a file whose name does not tell. */
  languageId?: string;
  /** The file's path from its project's root, when `filename` is longer. A folder such as `tests` counts only there. */
  pathInProject?: string;
  /** Where a request body is sent. */
  url?: string;
  /** Makes warnings errors. */
  strict?: boolean;
  /** Reads a file that this one imports, by its path from this one's folder. Without it, imported values are unknown. */
  readFile?: ReadFile;
}

/** For text whose name tells nothing, such as a selection or standard input. */
function languageByContent(text: string): Language {
  if (/^\s*(?:[{[]|\/[/*])/.test(text)) return 'json';
  if (/\bcurl(?:\.exe)?\s/.test(text)) return 'shell';
  if (/^POST \S/m.test(text)) return 'http';
  const isCode = extractorsFor(text, 'python', { filename: '', matrix: defaultWorkspace().matrix }).length > 0;
  if (!isCode) return 'yaml';
  // JavaScript passes its options as an object with bare keys: `create({ model: …`.
  return /\(\s*\{\s*(?:\w+\s*[:,]|\.\.\.|\/[/*])|\.create\s*\(\s*\{/.test(text) ? 'javascript' : 'python';
}

/** Nothing for a file in which only ids are looked for. */
export function languageFor(text: string, { filename, languageId }: FileOptions): Language | undefined {
  const isUntold = languageId === undefined && !isOtherLanguage(filename);
  return languageOf(filename, languageId) ?? (isUntold ? languageByContent(text) : undefined);
}

/** A lone CR ends a line in an editor, but not for the parsers. The offsets stay as they are. */
const withLineFeeds = (text: string): string => (text.includes('\n') ? text : text.replaceAll('\r', '\n'));

/** The calls in a file, part by part. */
export function discoverInFile(
  text: string,
  options: FileOptions,
  { matrix }: ResolvedWorkspace,
  editing: Pick<ExtractContext, 'isBeingWritten'> = {},
): Iterable<Discovery> {
  const { filename, url, readFile } = options;
  if (isWorkspaceFile(filename)) return [];
  const context = { filename, matrix, readFile, url: url === undefined ? undefined : { value: url }, ...editing };
  const language = languageFor(text, options);
  return language ? discoverParts(withLineFeeds(text), language, context) : [NOTHING_FOUND];
}
