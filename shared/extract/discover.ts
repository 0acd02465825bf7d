import { lastWhere } from '../base/binary-search';
import type { Subject } from '../calls/call-site';
import { isOwnFile } from '../config/file-names';
import { Excerpt } from '../syntax/excerpt';
import type { Language } from '../syntax/file-types';
import { parseJson } from '../syntax/languages/json';
import { parseYaml } from '../syntax/languages/yaml';
import { type Place, rootsOf, visitObjects } from '../syntax/node-path';
import { checkSize, LimitError, type Span, type Tree } from '../syntax/tree';
import type { Context, Source } from './extractor';
import { curlBodies, type Sent } from './http/curl';
import { httpBodies } from './http/http-file';
import { requestBody } from './http/request-body';
import { mayConcern } from './prefilter';
import { providerConfig } from './provider-config';
import { sdkCalls } from './sdks/sdk-call';
import { continueConfig } from './tools/continue';
import { litellm } from './tools/litellm';
import { opencode } from './tools/opencode';
import { orion } from './tools/orion';

/** The first that knows an object reads it. */
const SOURCES: readonly Source[] = [litellm, continueConfig, opencode, orion, providerConfig, requestBody];

export interface Discovery {
  subjects: Subject[];
  /** Syntax errors in what concerns us, as offsets in the file. */
  faults: (Span & { message: string })[];
  /** Parts that were past a limit. */
  refusals: LimitError[];
}

export function subjectsIn(tree: Tree, context: Context, sources = SOURCES): Subject[] {
  const subjects: Subject[] = [];
  const visit = (object: Place): boolean => {
    for (const source of sources) {
      const found = source(object, context);
      if (!found) continue;
      for (const subject of found) subjects.push(subject);
      return true;
    }
    return false;
  };
  for (const root of rootsOf(tree)) visitObjects(root, visit);
  return subjects;
}

class Discoverer implements Discovery {
  readonly subjects: Subject[] = [];
  readonly faults: Discovery['faults'] = [];
  readonly refusals: LimitError[] = [];

  constructor(
    private readonly text: string,
    private readonly context: Context,
  ) {}

  /** A part that is past a limit is refused alone. */
  attempt(read: () => Subject[]): void {
    try {
      for (const subject of read()) this.subjects.push(subject);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.refusals.push(error);
    }
  }

  /** Passes over the configs that were clean and are unchanged. */
  json(): Subject[] {
    const { text, context } = this;
    const tree = parseJson(text, context.memory?.carryOver(text));
    const subjects = subjectsIn(tree, context);
    const { skipped = [] } = tree;
    const holdsSkipped = ({ root: { node } }: Subject): boolean =>
      (skipped[lastWhere(skipped.length, (index) => (skipped[index] as Span).start < node.end)]?.start ?? -1) >
      node.start;
    // The edit has made them part of something else.
    if (subjects.some(holdsSkipped)) return this.document(parseJson(text));
    for (const config of skipped) context.memory?.noteClean(config);
    return this.document(tree, subjects);
  }

  document(tree: Tree, subjects = subjectsIn(tree, this.context)): Subject[] {
    // Another tool's file is its own to validate, and a template is not meant to parse yet.
    const isOurs = isOwnFile(this.context.filename) || tree.skipped?.length || subjects.some(({ isGuest }) => !isGuest);
    const { fault, origin } = tree;
    if (fault && isOurs && !/\{\{|\{%/.test(tree.text)) this.faults.push({ ...fault, ...origin?.locate(fault) });
    return subjects;
  }

  lines(): void {
    for (const { 0: line, index: start } of this.text.matchAll(/[^\r\n]+/g)) {
      if (!mayConcern(line, '', 'jsonl') && !this.context.url) continue;
      this.attempt(() => {
        const span = { start, end: start + line.length };
        checkSize(span);
        return this.document(Excerpt.of(this.text, span).parse());
      });
    }
  }

  bodies(sent: Sent[]): void {
    for (const { body, url } of sent) {
      const named = url && { value: url.text, span: spanOfPath(url) };
      this.attempt(() => subjectsIn(body.parse(), { ...this.context, url: named ?? this.context.url }, [requestBody]));
    }
  }
}

/** The query is left out, as a key may stand in it. */
function spanOfPath(url: Excerpt): Span {
  return url.locate({ start: 0, end: url.text.replace(/\?.*/s, '').length });
}

/** Finds the calls that a file describes. */
export function discover(text: string, language: Language, context: Context): Discovery {
  const discoverer = new Discoverer(text, context);
  discoverer.attempt(() => {
    if (language === 'jsonl') discoverer.lines();
    else checkSize({ start: 0, end: text.length });
    if (language === 'json') return discoverer.json();
    if (language === 'yaml') return discoverer.document(parseYaml(text));
    if (language === 'python' || language === 'javascript') return sdkCalls(text, language, context);
    if (language !== 'jsonl') discoverer.bodies(language === 'http' ? httpBodies(text) : curlBodies(text));
    return [];
  });
  return discoverer;
}
