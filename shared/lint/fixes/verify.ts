// The one rule for every edit: it changes the calls that it is offered for, and leaves them no worse.

import { render } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { holdsOnlyStrings } from '../../calls/string-maps';
import { type Change, type SharedEditing, treeEditsFor } from '../../syntax/edit';
import { followedBy } from '../../syntax/lines';
import type { NodePath } from '../../syntax/node-path';
import type { OffsetEdit } from '../../syntax/tree';
import type { Problem } from '../engine/rule';
import { isWarningOrError, type Rating } from '../engine/severity';
import { changesFor } from './to-changes';
import type { CheckedCall, Trial, Trials } from './trial';

/** One repair may call for the next, as when turning thinking off makes a temperature invalid. */
const MAX_REPAIRS = 3;

type Rated = Problem & Rating;

/** An edit to verify. */
export interface Proposal {
  calls: ResolvedCall[];
  changes: Change[];
  /** The problem that it must remove from each call. */
  problems?: Rated[];
  /** The ways to treat a shared value, best first. */
  ways: SharedEditing[];
  /** Which problems that it brings are repaired with it. `none` leaves them to the caller. */
  repairs: 'all' | 'errors' | 'none';
}

export interface VerifiedEdit {
  /** Edits of the calls' tree. */
  edits: OffsetEdit[];
  changesOthers: boolean;
  /** The keys that had to change as well. */
  repaired: string[];
  /** The calls as they are after the edit. Their offsets are not the file's. */
  results: ResolvedCall[];
}

const isSamePlace = (a: Rated, b: Rated): boolean => a.code === b.code && a.at.pointer === b.at.pointer;

function newProblems({ before, after }: Trial['calls'][number], repairs: Proposal['repairs']): Rated[] {
  const matters = (problem: Rated): boolean =>
    repairs === 'all' ? isWarningOrError(problem) : repairs === 'errors' && problem.severity === 'error';
  const isOld = (problem: Rated): boolean =>
    before.problems.some((old) => isSamePlace(old, problem) && ['error', problem.severity].includes(old.severity));
  return after.problems.filter((problem) => matters(problem) && !isOld(problem));
}

/** Counts objects such as `thinking: {}`, which no vendor takes. */
function emptyObjectsIn(at: NodePath | undefined, depth = 0): number {
  const inner = depth < 3 ? (at?.members.filter(({ isObject }) => isObject) ?? []) : [];
  return inner.reduce(
    (sum, each) => sum + (each.members.length === 0 && !each.isOpen ? 1 : emptyObjectsIn(each, depth + 1)),
    0,
  );
}

/** Damage that no rule reports. */
function isDamaged({ before, after }: Trial['calls'][number]): boolean {
  const [old, { root }] = [before.call.site.root, after.call.site];
  const nonStrings = ({ members }: NodePath): number => members.filter(({ text }) => text === undefined).length;
  return emptyObjectsIn(root) > emptyObjectsIn(old) || (holdsOnlyStrings(root) && nonStrings(root) > nonStrings(old));
}

function remains(problem: Rated, { before, after }: Trial['calls'][number]): boolean {
  const count = ({ problems }: CheckedCall): number =>
    problems.filter(
      ({ code, at, message: [first] }) =>
        code === problem.code && at.key === problem.at.key && render(first) === render(problem.message[0]),
    ).length;
  const left = count(after);
  return left > 0 && left >= count(before);
}

/** The changes of the best fix that keeps the model. */
function repairOf(call: ResolvedCall, { fixes = [] }: Rated): Change[] | undefined {
  return fixes.map((fix) => (fix && fix.model === undefined ? changesFor(call, fix) : undefined)).find(Boolean);
}

/** The edits of the whole text after which the new problems are repaired too. */
function withRepairs({ slice, edits }: Trial, found: [ResolvedCall, Rated][]): OffsetEdit[] | undefined {
  const repairs = found.map(([call, problem]) => repairOf(call, problem));
  if (!repairs.every((repair) => repair !== undefined)) return undefined;
  const later = treeEditsFor(repairs.flat()) ?? treeEditsFor(repairs.flat(), 'shared');
  const all = later && followedBy(slice.text, edits, later).map((edit) => slice.inWhole(edit));
  return all?.every((edit) => edit !== undefined) ? all : undefined;
}

function verifyEdits(trials: Trials, proposal: Proposal, first: OffsetEdit[]): VerifiedEdit | undefined {
  const { calls, problems = [], repairs } = proposal;
  const places = problems.map(({ at }) => at.span);
  const repaired = new Set<string>();
  let edits: OffsetEdit[] | undefined = first;
  for (let round = 0; edits && round <= MAX_REPAIRS; round++) {
    const trial = trials.run(calls, edits, places);
    const fails = (each: Trial['calls'][number], index: number): boolean =>
      isDamaged(each) || (problems[index] !== undefined && remains(problems[index], each));
    if (!trial || trial.calls.some(fails)) return undefined;
    const found = trial.calls.flatMap((each) =>
      newProblems(each, repairs).map((problem): [ResolvedCall, Rated] => [each.after.call, problem]),
    );
    if (found.length === 0) {
      const results = trial.calls.map(({ after }) => after.call);
      return { edits, changesOthers: trial.changesOthers, repaired: [...repaired], results };
    }
    for (const [call, problem] of found)
      for (const { path } of repairOf(call, problem) ?? []) repaired.add(path.at(-1) as string);
    edits = withRepairs(trial, found);
  }
  return undefined;
}

/** The first way to make the changes that changes nothing else, or else the first that works at all. */
export function verify(trials: Trials, proposal: Proposal): VerifiedEdit | undefined {
  const tried = new Set<string>();
  let fallback: VerifiedEdit | undefined;
  for (const way of proposal.ways) {
    const edits = treeEditsFor(proposal.changes, way);
    const identity = JSON.stringify(edits);
    const verified = edits && !tried.has(identity) ? verifyEdits(trials, proposal, edits) : undefined;
    if (verified && !verified.changesOthers) return verified;
    tried.add(identity);
    fallback ??= verified;
  }
  return fallback;
}
