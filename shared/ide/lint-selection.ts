// "Lint request" reads a selection in its surroundings, which hold its URL and the quotes that a fix must respect.

import type { Finding, Fix, Position, Range } from '../base/finding';
import type { CallSite } from '../calls/call-site';
import type { ResolvedWorkspace } from '../config/workspace';
import { discoverInFile, type FileOptions } from '../extract/file';
import { findingOf } from '../lint/engine/file-finding';
import { FileLinter } from '../lint/engine/lint-file';
import { SYNTAX_ERROR } from '../lint/rules/syntax-error';
import { endpointAt } from '../protocols/registry';
import { languageOf } from '../syntax/file-types';
import { Lines } from '../syntax/lines';
import { inFile } from '../syntax/node-path';
import type { Span } from '../syntax/tree';
import { lintPasted, type PastedResult } from './lint-pasted';

const MAX_LINES_TO_URL = 12;
const URL = /https?:\/\/[^\s"'`<>\\]+/g;

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Lints the whole text, as other calls may share a value, and keeps what is about the calls that are selected. */
function lintInPlace(lines: Lines, selection: Span, file: FileOptions, workspace: ResolvedWorkspace): PastedResult {
  const isSelected = ({ root, url }: CallSite): boolean =>
    [inFile(root, root.node), url?.span].some((span) => span && overlaps(span, selection));
  // A file of any other kind may still hold curl commands and HTTP requests.
  const options = languageOf(file.filename, file.languageId) ? file : { filename: '', languageId: 'http' };
  const linter = new FileLinter(lines, workspace, options);
  const result: PastedResult = { calls: 0, findings: [] };
  for (const { sites, faults: all } of discoverInFile(lines.text, options, workspace)) {
    const calls = sites.filter(isSelected).length;
    const faults = all.filter((fault) => overlaps(fault.request ?? fault, selection));
    if (calls + faults.length === 0) continue;
    result.calls += calls;
    for (const finding of linter.lint({ sites, faults })) {
      const isOurs = !finding.call || isSelected(finding.call.site) || overlaps(finding.span, selection);
      if (isOurs) result.findings.push(findingOf(finding, lines));
    }
  }
  return result;
}

/** The last endpoint in the lines above, unless another body has used it. */
function urlAbove(lines: Lines, { start }: Span): string | undefined {
  const line = Math.max(0, lines.positionAt(start).line - MAX_LINES_TO_URL);
  const above = lines.text.slice(lines.offsetAt({ line, character: 0 }), start);
  const last = [...above.matchAll(URL)].findLast(([url]) => endpointAt(url));
  return last && !/\bmodel\W{0,3}:/.test(above.slice(last.index)) ? last[0] : undefined;
}

/** Inside a string literal, new text must not end the literal, and a line break or an escape could. */
function fitsQuotes({ edits }: Fix, quote: string | undefined): boolean {
  return !quote || edits.every(({ newText }) => !newText.includes(quote) && !/[\n\\$]/.test(newText));
}

/** Lints the selected text by itself, and gives positions in the whole text. */
function lintAlone(lines: Lines, selection: Span, workspace: ResolvedWorkspace): PastedResult {
  const { text } = lines;
  const selected = text.slice(selection.start, selection.end);
  const { calls, findings } = lintPasted(selected, workspace, urlAbove(lines, selection));
  const origin = lines.positionAt(selection.start);
  const place = ({ line, character }: Position): Position => ({
    line: origin.line + line,
    character: character + (line === 0 ? origin.character : 0),
  });
  const moved = ({ start, end }: Range): Range => ({ start: place(start), end: place(end) });
  const quote = /^["'`](?=\s*\{)/.exec(text.charAt(selection.start - 1) + selected)?.[0];
  const inText = ({ range, fixes, ...rest }: Finding): Finding => ({
    ...rest,
    range: moved(range),
    fixes: fixes
      ?.filter((fix) => fitsQuotes(fix, quote))
      .map((fix) => ({ ...fix, edits: fix.edits.map((edit) => ({ ...edit, range: moved(edit.range) })) })),
  });
  return { calls, findings: findings.map(inText) };
}

export function lintSelection(
  text: string,
  selection: Span,
  file: FileOptions,
  workspace: ResolvedWorkspace,
): PastedResult {
  const lines = new Lines(text);
  const inPlace = lintInPlace(lines, selection, file, workspace);
  const alone = lintAlone(lines, selection, workspace);
  // Only by itself is a selection searched for bodies in every form, such as a Python dict in a log.
  const isBroken = inPlace.findings.some(({ code }) => code === SYNTAX_ERROR.code);
  return isBroken || inPlace.calls >= Math.max(1, alone.calls) ? inPlace : alone;
}
