import type { Workspace } from '../../config/resolved-config';
import type { FileOptions } from '../../extract/file';
import { applySplices, Lines } from '../../syntax/lines';
import type { Splice } from '../../syntax/tree';
import type { Diagnosis } from '../engine/file-finding';
import { diagnose } from '../engine/lint-file';

const MAX_ROUNDS = 8;

/** The safe fixes that can be made together. */
function safeSplices(diagnoses: Diagnosis[]): Splice[] {
  const chosen: Splice[] = [];
  let reached = -1;
  for (const { hasSafeFix, fixes } of diagnoses) {
    const splices = hasSafeFix ? fixes().find(({ safe }) => safe)?.splices : undefined;
    if (!splices || splices.some(({ start }) => start <= reached)) continue;
    chosen.push(...splices);
    reached = Math.max(...splices.map(({ end }) => end));
  }
  return chosen;
}

/** Adds splices of the already spliced text, as splices of the original. */
function followedBy(earlier: Splice[], later: Splice[]): Splice[] {
  const all: Splice[] = [];
  let index = 0;
  /** How much longer the text has become up to here. */
  let shift = 0;
  const pass = (splice: Splice, text = splice.text): void => {
    all.push({ ...splice, text });
    shift += splice.text.length - (splice.end - splice.start);
    index++;
  };
  for (const { start, end, text } of later) {
    const endsBefore = (splice: Splice): boolean => splice.start + shift + splice.text.length <= start;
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
 * The splices of `text` that make every fix which changes neither what was asked for nor what the vendor does.
 * One fix may reveal the next, as a corrected key does its value.
 */
export function fixSafely(text: string, options: FileOptions, workspace: Workspace): Splice[] {
  let all: Splice[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const splices = safeSplices(diagnose(new Lines(applySplices(text, all)), options, workspace));
    if (splices.length === 0) break;
    all = followedBy(all, splices);
  }
  return all;
}
