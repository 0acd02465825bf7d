import { isWorkspaceFile } from '../config/file-names';
import { defaultWorkspace } from '../config/workspace';
import { type Language, languageOf } from '../syntax/file-types';
import { isBundle } from './bundle';
import type { ExtractContext, Extractor } from './extractor';
import { hasListedId } from './ids';
import { mayUseModels } from './ids/file-kinds';
import { EXTRACTORS } from './registry';

const ASCII_ESCAPE = /\\u00([2-7][\da-f])/gi;

/** A key may be written `"mod\u0065l"`. */
const withoutEscapes = (text: string): string =>
  text.replace(ASCII_ESCAPE, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** The extractors whose keywords a text has. With none, the text is not parsed. */
export function extractorsFor(text: string, language: Language, context: ExtractContext): Extractor[] {
  if (language === 'javascript' && isBundle(text)) return [];
  const plain = text.includes('\\u00') ? withoutEscapes(text) : text;
  return EXTRACTORS.filter(
    ({ languages, keywords }) =>
      languages.includes(language) && keywords.some((group) => group.every((keyword) => keyword(plain, context))),
  );
}

/** For a host that starts the language server only when a file needs it. */
export function mightContainCalls(text: string, filename: string, languageId: string): boolean {
  const context = { filename, matrix: defaultWorkspace().matrix };
  const language = languageOf(filename, languageId);
  if (isWorkspaceFile(filename) || (language && extractorsFor(text, language, context).length > 0)) return true;
  return mayUseModels(filename, languageId) && hasListedId(text, context.matrix);
}
