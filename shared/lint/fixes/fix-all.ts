import type { ResolvedWorkspace } from '../../config/workspace';
import type { FileOptions } from '../../extract/file';
import { applyEdits, Lines } from '../../syntax/lines';
import type { OffsetEdit } from '../../syntax/tree';
import type { FileFinding } from '../engine/file-finding';
import { lintFile } from '../engine/lint-file';

const MAX_ROUNDS = 8;

/** The safe fixes that can be made together. */
function safeEdits(findings: FileFinding[]): OffsetEdit[] {
  const chosen: OffsetEdit[] = [];
  let reached = -1;
  for (const { hasSafeFix, fixes } of findings) {
    const edits = hasSafeFix ? fixes().find(({ safe }) => safe)?.edits : undefined;
    if (!edits || edits.some(({ start }) => start <= reached)) continue;
    chosen.push(...edits);
    reached = Math.max(...edits.map(({ end }) => end));
  }
  return chosen;
}

/** Combines edits of the original text with edits of its result, into edits of the original. */
function followedBy(earlier: OffsetEdit[], later: OffsetEdit[]): OffsetEdit[] {
  const all: OffsetEdit[] = [];
  let index = 0;
  /** How much longer the text has become up to here. */
  let shift = 0;
  const pass = (edit: OffsetEdit, text = edit.text): void => {
    all.push({ ...edit, text });
    shift += edit.text.length - (edit.end - edit.start);
    index++;
  };
  for (const { start, end, text } of later) {
    const endsBefore = (edit: OffsetEdit): boolean => edit.start + shift + edit.text.length <= start;
    for (let next = earlier[index]; next && endsBefore(next); next = earlier[index]) pass(next);
    const next = earlier[index];
    const isOnUntouchedText = !next || next.start + shift >= end;
    const rewritesNext = next && next.start + shift === start && next.text.length === end - start;
    if (isOnUntouchedText) all.push({ start: start - shift, end: end - shift, text });
    else if (rewritesNext) pass(next, text);
    // One that overlaps an earlier one in part has no place in the original, and is left for another run.
  }
  return [...all, ...earlier.slice(index)];
}

/**
 * The edits of `text` that apply every fix which changes neither what was asked for nor what the vendor does.
 * One fix may reveal the next: `efort: medium` becomes `effort: medium`, and then `effort: high`.
 */
export function fixSafely(text: string, options: FileOptions, workspace: ResolvedWorkspace): OffsetEdit[] {
  let all: OffsetEdit[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const edits = safeEdits(lintFile(new Lines(applyEdits(text, all)), options, workspace));
    if (edits.length === 0) break;
    all = followedBy(all, edits);
  }
  return all;
}
