import type { ResolvedCall } from '../../calls/resolved-call';
import type { ResolvedWorkspace } from '../../config/workspace';
import type { FileOptions } from '../../extract/file';
import { applyEdits, followedBy, Lines } from '../../syntax/lines';
import type { OffsetEdit } from '../../syntax/tree';
import type { FileFinding } from '../engine/file-finding';
import { type LintedPart, lintParts } from '../engine/lint-file';

const MAX_ROUNDS = 16;

function safeFixOf({ hasSafeFix, fixes }: FileFinding): OffsetEdit[] | undefined {
  for (const { safe, edits } of hasSafeFix ? fixes() : []) if (safe) return edits;
  return undefined;
}

/** One fix for each call, as two were not tried together: `efort` and `effrot` would both become `effort`. */
export function compatibleEdits<T extends { call?: ResolvedCall }>(
  findings: T[],
  fixOf: (finding: T) => OffsetEdit[] | undefined,
): OffsetEdit[] {
  const chosen: OffsetEdit[] = [];
  const fixed = new Set<ResolvedCall | undefined>();
  let reached = -1;
  for (const finding of findings) {
    const edits = fixed.has(finding.call) ? undefined : fixOf(finding);
    if (!edits || edits.some(({ start }) => start <= reached)) continue;
    for (const edit of edits) {
      chosen.push(edit);
      reached = Math.max(reached, edit.end);
    }
    fixed.add(finding.call);
  }
  return chosen;
}

function safeEditsIn(parts: Iterable<LintedPart>): OffsetEdit[] {
  const all: OffsetEdit[] = [];
  for (const { findings } of parts) for (const edit of compatibleEdits(findings, safeFixOf)) all.push(edit);
  return all;
}

/**
 * The edits of `text` that apply every fix which changes neither what was asked for nor what the vendor does.
 * One fix may reveal the next: `efort: medium` becomes `effort: medium`, and then `effort: high`.
 */
export function fixSafely(text: string, options: FileOptions, workspace: ResolvedWorkspace): OffsetEdit[] {
  let all: OffsetEdit[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const edits = safeEditsIn(lintParts(new Lines(applyEdits(text, all)), options, workspace));
    if (edits.length === 0) break;
    all = followedBy(text, all, edits);
  }
  return all;
}
