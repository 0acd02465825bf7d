import type { CallSite } from '../calls/call-site';
import { isOwnFile } from '../config/file-names';
import { Excerpt } from '../syntax/excerpt';
import type { Language } from '../syntax/file-types';
import { parseJsonTree } from '../syntax/languages/json';
import { parseYaml } from '../syntax/languages/yaml';
import { checkSize, LimitError } from '../syntax/limit-error';
import { type NodePath, rootsOf, visitObjects } from '../syntax/node-path';
import type { Span, SyntaxFault, Tree } from '../syntax/tree';
import type { ExtractContext, Extractor } from './extractor';
import { curlBodies, type Sent } from './http/curl';
import { httpBodies } from './http/http-file';
import { requestBody } from './http/request-body';
import { mightContainCalls } from './prefilter';
import { providerConfig } from './provider-config';
import { sdkCalls } from './sdks/sdk-call';
import { continueConfig } from './tools/continue';
import { litellm } from './tools/litellm';
import { opencode } from './tools/opencode';
import { orion } from './tools/orion';

/** The first that knows an object reads it. */
const EXTRACTORS: readonly Extractor[] = [litellm, continueConfig, opencode, orion, providerConfig, requestBody];

export interface Discovery {
  sites: CallSite[];
  /** Syntax errors in what concerns us, as offsets in the file. */
  faults: SyntaxFault[];
  /** Parts that were past a limit. */
  limitErrors: LimitError[];
}

export function callSitesIn(tree: Tree, context: ExtractContext, extractors = EXTRACTORS): CallSite[] {
  const sites: CallSite[] = [];
  const visit = (object: NodePath): boolean => {
    for (const source of extractors) {
      const found = source(object, context);
      if (!found) continue;
      for (const site of found) sites.push(site);
      return true;
    }
    return false;
  };
  for (const root of rootsOf(tree)) visitObjects(root, visit);
  return sites;
}

class Discoverer implements Discovery {
  readonly sites: CallSite[] = [];
  readonly faults: Discovery['faults'] = [];
  readonly limitErrors: LimitError[] = [];

  constructor(
    private readonly text: string,
    private readonly context: ExtractContext,
  ) {}

  /** A part that is past a limit is refused alone. */
  attempt(read: () => CallSite[]): void {
    try {
      for (const site of read()) this.sites.push(site);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.limitErrors.push(error);
    }
  }

  document(tree: Tree): CallSite[] {
    const sites = callSitesIn(tree, this.context);
    // Another tool's file is its own to validate, and a template is not meant to parse yet.
    const isOurs = isOwnFile(this.context.filename) || sites.some(({ isThirdParty }) => !isThirdParty);
    const { fault, origin } = tree;
    if (fault && isOurs && !/\{\{|\{%/.test(tree.text)) this.faults.push({ ...fault, ...origin?.locate(fault) });
    return sites;
  }

  lines(): void {
    for (const { 0: line, index: start } of this.text.matchAll(/[^\r\n]+/g)) {
      if (!mightContainCalls(line, '', 'jsonl') && !this.context.url) continue;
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
      this.attempt(() => callSitesIn(body.parse(), { ...this.context, url: named ?? this.context.url }, [requestBody]));
    }
  }
}

/** The query is left out, as a key may stand in it. */
function spanOfPath(url: Excerpt): Span {
  return url.locate({ start: 0, end: url.text.replace(/\?.*/s, '').length });
}

/** Finds the calls that a file describes. */
export function discover(text: string, language: Language, context: ExtractContext): Discovery {
  const discoverer = new Discoverer(text, context);
  discoverer.attempt(() => {
    if (language === 'jsonl') discoverer.lines();
    else checkSize({ start: 0, end: text.length });
    if (language === 'json') return discoverer.document(parseJsonTree(text));
    if (language === 'yaml') return discoverer.document(parseYaml(text));
    if (language === 'python' || language === 'javascript') return sdkCalls(text, language, context);
    if (language !== 'jsonl') discoverer.bodies(language === 'http' ? httpBodies(text) : curlBodies(text));
    return [];
  });
  return discoverer;
}
