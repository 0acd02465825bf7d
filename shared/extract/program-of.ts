import type { Grammar } from '../syntax/code/grammar';
import { Program, type Vocabulary } from '../syntax/code/program';
import { Project } from '../syntax/code/project';
import { grammarForScript } from '../syntax/languages/javascript';
import { PYTHON } from '../syntax/languages/python';
import type { ExtractContext } from './extractor';
import { EXTRACTORS } from './registry';

let vocabulary: Vocabulary | undefined;

/** Parses source code. The files that it imports are parsed when a value in them is needed. */
export function programOf(text: string, grammar: Grammar, { readFile }: ExtractContext): Program {
  vocabulary ??= {
    readOnlyFunctions: EXTRACTORS.flatMap((extractor) => extractor.vocabulary?.readOnlyFunctions ?? []),
    records: EXTRACTORS.flatMap((extractor) => extractor.vocabulary?.records ?? []),
  };
  const parse = (imported: string, path: string): Program =>
    new Program(imported, grammar === PYTHON ? PYTHON : grammarForScript(path), vocabulary, project);
  const project: Project | undefined = readFile && new Project(readFile, parse);
  return new Program(text, grammar, vocabulary, project);
}
