import { inBackticks } from '../../base/format';
import { allOf, defineMessages, render } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { editsInFile, type SharedEditing } from '../../syntax/edit';
import type { OffsetEdit } from '../../syntax/tree';
import type { FixIntent, Problem } from '../engine/rule';
import type { Rating } from '../engine/severity';
import type { ProblemsByCall, Report } from '../engine/shared-values';
import { titles } from './intents';
import { otherModels } from './other-models';
import { changesFor } from './to-changes';
import type { Trials } from './trial';
import { type Proposal, type VerifiedEdit, verify } from './verify';

const messages = defineMessages('fix-title', {
  repaired: '(also changes {keys})',
  changesOthers: '(also changes other entries)',
});

export interface OffsetFix {
  title: string;
  edits: OffsetEdit[];
  safe: boolean;
  /** It keeps the model, and changes no other entry. */
  changesOnlyOptions?: boolean;
}

/** An option that could not be read hides the problems that it has. A fix that makes it readable does not cause them. */
const hidesProblems = ({ target, settings }: ResolvedCall, { at, outcome }: Problem): boolean =>
  !target.isResolved ||
  (outcome === 'unmappable' && [...settings.invalid, ...settings.unknownKeys].some((entry) => entry.at === at));

function repairsFor(call: ResolvedCall, problem: Problem & Rating, { model, safe }: FixIntent): Proposal['repairs'] {
  if (model !== undefined) return 'all';
  if (safe || hidesProblems(call, problem)) return 'none';
  return problem.severity === 'error' ? 'errors' : 'all';
}

/** The fixes that each of the calls has, with the intent of each call. Other models are looked for last, as that is slow. */
function* commonIntents(problems: ProblemsByCall): Generator<FixIntent[]> {
  for (const intentsOf of [(_: ResolvedCall, { fixes = [] }: Problem) => fixes, otherModels]) {
    const [first = [], ...others] = problems.map((each) => intentsOf(...each).filter((fix) => fix !== undefined));
    for (const fix of first) {
      const title = render(fix.title);
      const same = others.map((fixes) => fixes.find((each) => render(each.title) === title));
      if (same.every((each) => each !== undefined)) yield [fix, ...same];
    }
  }
}

/** The ways to treat a shared value. A second list gives a second fix, if the first would change other entries. */
function waysFor({ problems: [[call, { at }]], isWrongForAll }: Report, { model }: FixIntent): SharedEditing[][] {
  // Replacing `os.getenv("MODEL", "kimi-k3")` by a value would lose the setting, so only its default changes.
  const modelAt = call.site.model?.at;
  if (model !== undefined && modelAt?.isDefault) return [[modelAt.node]];
  // If the problem is not the model itself, the model is switched in this entry alone.
  const isAboutValue = isWrongForAll && (model === undefined || at === call.site.model?.at);
  if (isAboutValue && at.written.kind === 'alias') return [[at.node], ['own', 'shared']];
  return [isAboutValue && at.inheritedAt ? ['shared', 'own'] : ['own', 'shared']];
}

const titleOf = ({ title }: FixIntent, { repaired, changesOthers }: VerifiedEdit): string =>
  render(
    title,
    repaired.length > 0 ? messages.repaired({ keys: allOf(repaired.map(inBackticks)) }) : undefined,
    changesOthers ? messages.changesOthers() : undefined,
  );

/** An id that stands in no call has no options to repair. */
function idFixes({ at, fixes = [] }: Problem): OffsetFix[] {
  const { start, end } = at.node;
  return [...new Set(fixes.flatMap((fix) => fix?.model ?? []))].map((model) => ({
    title: render(titles.switchModel({ model })),
    edits: [{ start, end, text: model }],
    safe: false,
  }));
}

/** The verified fixes of a finding, best first. Those that change other entries come last. */
export function* fixesFor(report: Report, trials: Trials): Generator<OffsetFix> {
  const [[call, problem]] = report.problems;
  if (call.site.kind === 'id') return yield* idFixes(problem);
  const calls = report.problems.map(([each]) => each);
  const problems = report.problems.map(([, each]) => each);
  const seen = new Set<string>();
  const wider: OffsetFix[] = [];
  for (const intents of commonIntents(report.problems)) {
    const fix = intents[0] as FixIntent;
    const changes = calls.map((each, index) => changesFor(each, intents[index] as FixIntent));
    if (!changes.every((each) => each !== undefined)) continue;
    const proposal = { calls, problems, changes: changes.flat(), repairs: repairsFor(call, problem, fix) };
    let safe = intents.every(({ safe }) => safe) && !problems.some(({ hasCaveat }) => hasCaveat);
    for (const ways of waysFor(report, fix)) {
      const verified = verify(trials, { ...proposal, ways });
      const edits = verified && editsInFile(call.site.root.tree, verified.edits);
      const identity = JSON.stringify(edits);
      if (edits && !seen.has(identity)) {
        seen.add(identity);
        const title = titleOf(fix, verified);
        if (verified.changesOthers) wider.push({ title, edits, safe: false });
        else yield { title, edits, safe, changesOnlyOptions: fix.model === undefined };
      }
      if (verified && !verified.changesOthers) break;
      // A literal in place of `EFFORT` cuts the call off from its constant, which fix all must not do unasked.
      safe = false;
    }
  }
  yield* wider;
}
