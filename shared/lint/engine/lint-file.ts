import type { Subject } from '../../calls/call-site';
import { isWorkspaceFile } from '../../config/file-names';
import { readWorkspace } from '../../config/parse';
import type { Workspace } from '../../config/resolved-config';
import { discoverInFile, type FileOptions } from '../../extract/file';
import type { Memory } from '../../extract/memory';
import type { Lines } from '../../syntax/lines';
import type { LimitError, Span } from '../../syntax/tree';
import { fixesFor, type SplicedFix } from '../fixes/to-edits';
import type { Diagnosis } from './file-finding';
import { LIMIT_EXCEEDED, SYNTAX_ERROR } from './file-rules';
import { type Report, reportsFor } from './shared-values';
import { silencerFor } from './suppressions';

type Draft = Omit<Diagnosis, 'range'>;
const NO_FIXES = (): SplicedFix[] => [];
const fileFault = (code: string, span: Span, message: string): Draft => ({
  code,
  severity: 'error',
  message,
  span,
  fixes: NO_FIXES,
});

function draftOf(report: Report, { severities }: Workspace, isStrict: boolean): Draft {
  const [{ intent, verdict }] = report.cases;
  const { code, at, isDoubtful } = verdict;
  const { subject } = intent;
  const chosen = severities.get(code);
  const severity = chosen && chosen !== 'off' ? chosen : verdict.severity;
  // A model that stands in a URL is outside the body.
  const isInFile = verdict.span !== undefined && verdict.span === subject.model?.span && !subject.model.at;
  return {
    code,
    severity: severity === 'warning' && (isStrict || subject.isStrict) && !isDoubtful ? 'error' : severity,
    message: report.reach === 'none' ? `${verdict.message} Other entries share this value.` : verdict.message,
    pointer: at.pointer,
    span: (isInFile ? undefined : at.tree.origin?.locate(report.span)) ?? report.span,
    fixes: () => fixesFor(report),
    hasSafeFix: verdict.remedies?.some((remedy) => remedy?.safe),
    intent,
  };
}

export function draftsFor(subjects: Subject[], workspace: Workspace, isStrict = false, memory?: Memory): Draft[] {
  return reportsFor(subjects, workspace.matrix, memory).map((report) => draftOf(report, workspace, isStrict));
}

function draftsIn(text: string, options: FileOptions, workspace: Workspace, memory?: Memory): Draft[] {
  if (isWorkspaceFile(options.filename)) {
    return readWorkspace(text).mistakes.map(({ code, span, message, pointer }) => ({
      ...fileFault(code, span, message),
      pointer,
    }));
  }
  const { subjects, faults, refusals } = discoverInFile(text, options, workspace, { memory });
  const refusal = ({ offset, message }: LimitError): Draft =>
    fileFault(LIMIT_EXCEEDED.code, { start: offset, end: offset + 1 }, `This is not checked, as ${message}.`);
  return [
    ...faults.map(({ start, end, message }) => fileFault(SYNTAX_ERROR.code, { start, end }, `${message}.`)),
    ...refusals.map(refusal),
    ...draftsFor(subjects, workspace, options.strict, memory),
  ];
}

/** Places drafts in their file, in order, and leaves out those that the user has silenced. */
export function settled(drafts: Draft[], lines: Lines, { severities }: Workspace): Diagnosis[] {
  if (drafts.length === 0) return [];
  const isSilenced = silencerFor(lines);
  return drafts
    .sort((a, b) => a.span.start - b.span.start)
    .map((draft) => ({ ...draft, range: lines.rangeOf(draft.span) }))
    .filter(({ code, range }) => severities.get(code) !== 'off' && !isSilenced(code, range.start.line));
}

export function diagnose(lines: Lines, options: FileOptions, workspace: Workspace, memory?: Memory): Diagnosis[] {
  return settled(draftsIn(lines.text, options, workspace, memory), lines, workspace);
}
