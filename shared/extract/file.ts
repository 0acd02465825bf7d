import { isWorkspaceFile } from '../config/file-names';
import type { ResolvedWorkspace } from '../config/workspace';
import { type Language, languageByContent, languageOf } from '../syntax/file-types';
import { type Discovery, discover } from './discover';
import type { ExtractContext } from './extractor';
import { mightContainCalls } from './prefilter';

export interface FileOptions {
  filename: string;
  /** An editor's language id, for a file whose name does not tell. */
  languageId?: string;
  /** Where a request body is sent. */
  url?: string;
  /** Makes warnings errors. */
  strict?: boolean;
}

export const languageFor = (text: string, { filename, languageId }: FileOptions): Language =>
  languageOf(filename, languageId) ?? languageByContent(text);

/** A lone CR ends a line in an editor, but not for the parsers. The offsets stay as they are. */
const withLineFeeds = (text: string): string => (text.includes('\n') ? text : text.replaceAll('\r', '\n'));

/** The calls in a file. One that shows no sign of any is not parsed, unless a URL or an own dialect may explain it. */
export function discoverInFile(
  text: string,
  options: FileOptions,
  workspace: ResolvedWorkspace,
  editing: Pick<ExtractContext, 'isBeingWritten'> = {},
): Discovery {
  const { filename, url } = options;
  const language = languageFor(text, options);
  const isConcerned = mightContainCalls(text, filename, language);
  if (isWorkspaceFile(filename) || !(isConcerned || url || workspace.hasOwnDialects))
    return { sites: [], faults: [], limitErrors: [] };
  const context = {
    filename,
    matrix: workspace.matrix,
    url: url === undefined ? undefined : { value: url },
    ...editing,
  };
  const { sites, faults, limitErrors } = discover(withLineFeeds(text), language, context);
  return { sites, faults, limitErrors: isConcerned ? limitErrors : [] };
}
