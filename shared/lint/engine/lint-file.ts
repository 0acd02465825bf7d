import { render } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import { isWorkspaceFile } from '../../config/file-names';
import { parseWorkspaceFile } from '../../config/parse';
import type { ResolvedWorkspace } from '../../config/workspace';
import { discoverInFile, type FileOptions } from '../../extract/file';
import type { LimitError } from '../../syntax/limit-error';
import type { Lines } from '../../syntax/lines';
import type { Span } from '../../syntax/tree';
import { fixesFor, type OffsetFix } from '../fixes/to-edits';
import type { FileFinding } from './file-finding';
import { LIMIT_EXCEEDED, RULE_CODES, SYNTAX_ERROR } from './file-rules';
import { type Report, reportsFor } from './shared-values';
import { suppressionsIn } from './suppressions';

type Draft = Omit<FileFinding, 'range'>;
const NO_FIXES = (): OffsetFix[] => [];
const fileFault = (code: string, span: Span, message: string): Draft => ({
  code,
  severity: 'error',
  message,
  span,
  fixes: NO_FIXES,
});

function draftOf(report: Report, { severities }: ResolvedWorkspace, isStrict: boolean): Draft {
  const [{ call, verdict }] = report.cases;
  const { code, at, isDoubtful } = verdict;
  const { site } = call;
  const chosen = severities.get(code);
  const severity = chosen && chosen !== 'off' ? chosen : verdict.severity;
  // A model that stands in a URL is outside the body.
  const isInFile = verdict.span !== undefined && verdict.span === site.model?.span && !site.model.at;
  return {
    code,
    severity: severity === 'warning' && (isStrict || site.isStrict) && !isDoubtful ? 'error' : severity,
    message: report.fixScope === 'none' ? `${verdict.message} Other entries share this value.` : verdict.message,
    pointer: at.pointer,
    span: (isInFile ? undefined : at.tree.origin?.locate(report.span)) ?? report.span,
    fixes: () => fixesFor(report),
    hasSafeFix: verdict.fixes?.some((fix) => fix?.safe),
    call,
  };
}

export function draftsFor(sites: CallSite[], workspace: ResolvedWorkspace, isStrict = false): Draft[] {
  return reportsFor(sites, workspace.matrix).map((report) => draftOf(report, workspace, isStrict));
}

function draftsIn(text: string, options: FileOptions, workspace: ResolvedWorkspace): Draft[] {
  if (isWorkspaceFile(options.filename)) {
    return parseWorkspaceFile(text, RULE_CODES).errors.map(({ code, span, message, pointer }) => ({
      ...fileFault(code, span, render(...message)),
      pointer,
    }));
  }
  const { sites, faults, limitErrors } = discoverInFile(text, options, workspace);
  const limitError = ({ offset, message }: LimitError): Draft =>
    fileFault(LIMIT_EXCEEDED.code, { start: offset, end: offset + 1 }, message);
  return [
    ...faults.map(({ start, end, message }) => fileFault(SYNTAX_ERROR.code, { start, end }, render(message))),
    ...limitErrors.map(limitError),
    ...draftsFor(sites, workspace, options.strict),
  ];
}

/** Places drafts in their file, in order, and leaves out those that the user has silenced. */
export function settled(drafts: Draft[], lines: Lines, { severities }: ResolvedWorkspace): FileFinding[] {
  if (drafts.length === 0) return [];
  const isSuppressed = suppressionsIn(lines);
  return drafts
    .sort((a, b) => a.span.start - b.span.start)
    .map((draft) => ({ ...draft, range: lines.rangeOf(draft.span) }))
    .filter(({ code, range }) => severities.get(code) !== 'off' && !isSuppressed(code, range.start.line));
}

export function lintFile(lines: Lines, options: FileOptions, workspace: ResolvedWorkspace): FileFinding[] {
  return settled(draftsIn(lines.text, options, workspace), lines, workspace);
}
