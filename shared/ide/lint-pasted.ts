import { dequal } from 'dequal/lite';
import { capturedCallSites } from '../analysis/captured-request';
import type { Finding } from '../base/finding';
import { MAX_DOCUMENT_SIZE } from '../base/limits';
import type { CallSite } from '../calls/call-site';
import { type FoundValue, findValues } from '../capture/values';
import type { ResolvedWorkspace } from '../config/workspace';
import { type Discovery, NOTHING_FOUND } from '../extract/discover';
import { discoverInFile, type FileOptions } from '../extract/file';
import { findingOf } from '../lint/engine/file-finding';
import { FileLinter } from '../lint/engine/lint-file';
import { isRequest } from '../protocols/model-calls';
import { literalTree } from '../syntax/code/program';
import { Excerpt, UNQUOTED } from '../syntax/excerpt';
import { JAVASCRIPT } from '../syntax/languages/javascript';
import { parseJsonTree } from '../syntax/languages/json';
import { PYTHON } from '../syntax/languages/python';
import { Lines } from '../syntax/lines';
import { rootsOf } from '../syntax/node-path';
import type { SourceMap, Span, Tree } from '../syntax/tree';

const nthIndexOf = (text: string, pattern: RegExp, nth: number): number | undefined =>
  [...text.matchAll(pattern)][nth]?.index;

/** For a body that is escaped, as in `"{\"model\": …}"`, or split over log lines. A finding is marked on its key, and nothing can be edited. */
function looseOrigin(json: string, text: string, whole: Span): SourceMap {
  return {
    translate: () => undefined,
    locate({ start }): Span {
      const key = /^"(\w+)"/.exec(json.slice(start, start + 80))?.[1];
      const uses = new RegExp(`\\b${key}(?=\\\\*["']?\\s*[:=])`, 'g');
      const earlier = key ? [...json.slice(0, start).matchAll(uses)].length : 0;
      const at = key ? nthIndexOf(text.slice(whole.start, whole.end), uses, earlier) : undefined;
      return key && at !== undefined ? { start: whole.start + at, end: whole.start + at + key.length } : whole;
    },
  };
}

/** The body in the syntax that it was pasted in, if that can be parsed in place, so that fixes can edit it. */
function treeOf({ value, json, range }: FoundValue, lines: Lines): Tree {
  const whole = { start: lines.offsetAt(range.start), end: lines.offsetAt(range.end) };
  const excerpt = Excerpt.of(lines.text, whole);
  // Without brackets, JavaScript would take the object for a block.
  const bracketed = new Excerpt()
    .add('(', { start: whole.start, end: whole.start }, UNQUOTED)
    .add(excerpt.text, whole, UNQUOTED)
    .add(')', { start: whole.end, end: whole.end }, UNQUOTED);
  const readers = [
    (): Tree => excerpt.parse(),
    ...[PYTHON, JAVASCRIPT].map(
      (grammar) => (): Tree => ({ ...literalTree(bracketed.text, grammar), origin: bracketed }),
    ),
  ];
  for (const read of readers) {
    const tree = read();
    if (dequal(rootsOf(tree)[0]?.plain, value)) return tree;
  }
  return { ...parseJsonTree(json), origin: looseOrigin(json, lines.text, whole) };
}

function pastedCallSites(lines: Lines, { matrix }: ResolvedWorkspace, url: string | undefined): CallSite[] {
  return findValues(lines.text, isRequest).flatMap((found) =>
    capturedCallSites(treeOf(found, lines), found.url ?? url, matrix),
  );
}

export interface PastedResult {
  calls: number;
  findings: Finding[];
}

function resultOf(found: Discovery, lines: Lines, workspace: ResolvedWorkspace, options: FileOptions): PastedResult {
  const findings = new FileLinter(lines, workspace, options).lint(found).map((finding) => findingOf(finding, lines));
  return { calls: found.sites.length, findings };
}

/** Lints a body, a curl command, an SDK call, a config, or requests in any form that a response can be pasted in. */
export function lintPasted(text: string, workspace: ResolvedWorkspace, url?: string): PastedResult {
  const lines = new Lines(text);
  const options = { filename: '', url };
  const [written = NOTHING_FOUND] = discoverInFile(text, options, workspace);
  const isWellFormed = written.sites.length > 0 && written.sites.every(({ root }) => !root.tree.fault);
  // A body that only fails as JSON may be Python or a part of a log, but a broken command is just broken.
  const isSettled = isWellFormed || written.faults.some(({ request }) => request);
  const pasted = isSettled || text.length > MAX_DOCUMENT_SIZE ? [] : pastedCallSites(lines, workspace, url);
  return resultOf(pasted.length > 0 ? { ...NOTHING_FOUND, sites: pasted } : written, lines, workspace, options);
}
