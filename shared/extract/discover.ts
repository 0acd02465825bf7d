import { MAX_CODE_SIZE, MAX_YAML_SIZE } from '../base/limits';
import type { CallSite } from '../calls/call-site';
import { isOwnFile } from '../config/file-names';
import { CodeCall } from '../syntax/code/call';
import type { Grammar } from '../syntax/code/grammar';
import { Excerpt } from '../syntax/excerpt';
import type { Language } from '../syntax/file-types';
import { grammarForScript } from '../syntax/languages/javascript';
import { parseJsonTree } from '../syntax/languages/json';
import { parseProperties } from '../syntax/languages/properties';
import { PYTHON } from '../syntax/languages/python';
import { parseToml } from '../syntax/languages/toml';
import { parseYaml } from '../syntax/languages/yaml';
import { checkSize, LimitError } from '../syntax/limit-error';
import type { Span, SyntaxFault, Tree } from '../syntax/tree';
import type { ExtractContext, Extractor } from './extractor';
import { requestBody } from './http/request-body';
import { extractorsFor } from './prefilter';
import { programOf } from './program-of';
import { callSitesIn } from './walk-tree';

export interface Discovery {
  sites: CallSite[];
  /** The objects that an extractor has read whole, in order. It knows best which of their ids are sent, and where. */
  claimed: Span[];
  /** Syntax errors in a file that is ours to validate, as offsets in the file. `request` is the command that has one. */
  faults: (SyntaxFault & { request?: Span })[];
  /** The parts that were past a limit. */
  limitErrors: LimitError[];
  /** A syntax error that is not ours to report. It may have hidden a call. */
  hasOtherFault?: boolean;
}

export const NOTHING_FOUND: Discovery = { sites: [], claimed: [], faults: [], limitErrors: [] };

/** The languages whose parsers need too much memory for a document of the usual limit. */
const MAX_SIZES: Partial<Record<Language, number>> = {
  yaml: MAX_YAML_SIZE,
  toml: MAX_YAML_SIZE,
  properties: MAX_YAML_SIZE,
  python: MAX_CODE_SIZE,
  javascript: MAX_CODE_SIZE,
};

/** Runs the extractors over one part of a file, and collects what they find. */
class PartReader implements Discovery {
  readonly sites: CallSite[] = [];
  readonly claimed: Span[] = [];
  readonly faults: Discovery['faults'] = [];
  readonly limitErrors: LimitError[] = [];
  hasOtherFault = false;

  constructor(
    private readonly text: string,
    private readonly language: Language,
    private readonly context: ExtractContext,
  ) {}

  read(span: Span): this {
    const extractors = extractorsFor(this.text.slice(span.start, span.end), this.language, this.context);
    if (extractors.length === 0) return this;
    this.withinLimits(() => {
      checkSize(span, MAX_SIZES[this.language]);
      return this.extract(span, extractors);
    });
    return this;
  }

  private withinLimits(extract: () => CallSite[]): void {
    try {
      for (const site of extract()) this.sites.push(site);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.limitErrors.push(error);
    }
  }

  private extract(span: Span, extractors: Extractor[]): CallSite[] {
    const { text } = this;
    switch (this.language) {
      case 'json':
        return this.fromTree(parseJsonTree(text), extractors);
      case 'jsonl':
        return this.fromTree(Excerpt.of(text, span).parse(), extractors);
      case 'yaml':
        return this.fromTree(parseYaml(text), extractors);
      case 'toml':
        return this.fromTree(parseToml(text), extractors);
      case 'properties':
        return this.fromTree(parseProperties(text), extractors);
      case 'python':
        return this.fromCode(PYTHON, extractors);
      case 'javascript':
        return this.fromCode(grammarForScript(this.context.filename), extractors);
      case 'http':
      case 'shell':
        this.readEmbedded(extractors);
        return [];
    }
  }

  private fromTree(tree: Tree, extractors: Extractor[]): CallSite[] {
    const sites = callSitesIn(tree, this.context, extractors, this.claimed);
    // Another tool validates its own file, and a template such as `{{ .Values.model }}` is not meant to parse yet.
    const isOurs = isOwnFile(this.context.filename) || sites.some(({ isThirdParty }) => !isThirdParty);
    const { fault, origin } = tree;
    if (fault && isOurs && !/\{\{|\{%/.test(tree.text)) this.faults.push({ ...fault, ...origin?.locate(fault) });
    else if (fault) this.hasOtherFault = true;
    return sites;
  }

  private fromCode(grammar: Grammar, extractors: Extractor[]): CallSite[] {
    const program = programOf(this.text, grammar, this.context);
    return program.calls.flatMap((node) => {
      const call = new CodeCall(program, node);
      return (
        extractors.reduce<CallSite | undefined>(
          (site, extractor) => site ?? extractor.call?.(call, this.context),
          undefined,
        ) ?? []
      );
    });
  }

  private readEmbedded(extractors: Extractor[]): void {
    for (const { body, url, headers, fault } of extractors.flatMap((extractor) => extractor.text?.(this.text) ?? [])) {
      const context = url
        ? { ...this.context, url: { value: url.text, span: spanOfPath(url) }, headers }
        : this.context;
      if (fault) this.faults.push(fault);
      this.withinLimits(() => callSitesIn(body.parse(), context, [requestBody], this.claimed));
    }
  }
}

/** Leaves out the query, which may hold a key: `?key=AIza…`. */
function spanOfPath(url: Excerpt): Span {
  return url.locate({ start: 0, end: url.text.replace(/\?.*/s, '').length });
}

/** Finds the calls that a file describes. */
export const discover = (text: string, language: Language, context: ExtractContext): Discovery =>
  new PartReader(text, language, context).read({ start: 0, end: text.length });

/**
 * The same, part by part. Each line of JSON Lines is a part of its own: the limits hold for each, and
 * a caller need not keep one while it reads the next. Any other file is one part.
 */
export function* discoverParts(text: string, language: Language, context: ExtractContext): Generator<Discovery> {
  if (language !== 'jsonl') return yield discover(text, language, context);
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g))
    yield new PartReader(text, language, context).read({ start: index, end: index + line.length });
}
