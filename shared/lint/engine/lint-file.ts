import { defineMessages, render } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import { isWorkspaceFile } from '../../config/file-names';
import { parseWorkspaceFile } from '../../config/parse';
import type { ResolvedWorkspace } from '../../config/workspace';
import { discoverInFile, type FileOptions } from '../../extract/file';
import type { Lines } from '../../syntax/lines';
import type { Span } from '../../syntax/tree';
import { fixesFor } from '../fixes/to-edits';
import { Trials } from '../fixes/trial';
import { RULE_CODES } from '../rules';
import { LIMIT_EXCEEDED } from '../rules/limit-exceeded';
import { SYNTAX_ERROR } from '../rules/syntax-error';
import type { FileFinding } from './file-finding';
import { isTurnedOff, strictSeverity } from './severity';
import { reportProblems } from './shared-values';
import { suppressionsIn } from './suppressions';

const messages = defineMessages('lint-file', {
  sharedValue: 'Other entries share this value.',
});

function fileError(lines: Lines, code: string, { start, end }: Span, message: string): FileFinding {
  const span = { start, end };
  return { code, severity: 'error', message, span, range: lines.rangeOf(span), fixes: () => [] };
}

function findingsOnCalls(
  sites: CallSite[],
  lines: Lines,
  workspace: ResolvedWorkspace,
  options: FileOptions,
): FileFinding[] {
  const findings: FileFinding[] = [];
  const trials = new Trials(sites, options, workspace);
  reportProblems(sites, workspace, (report) => {
    const [[call, problem]] = report.problems;
    const { site } = call;
    const { code, at } = problem;
    const spanInTree = report.span ?? problem.span ?? at.span;
    // The model in `/models/gemini-9:generateContent` is outside the body, so its span is already one in the file.
    const isInUrl = problem.span !== undefined && problem.span === site.model?.span && !site.model.at;
    const span = (isInUrl ? undefined : at.tree.origin?.locate(spanInTree)) ?? spanInTree;
    findings.push({
      code,
      severity: options.strict || site.isStrict ? strictSeverity(problem) : problem.severity,
      get message(): string {
        return render(...problem.message, report.isShared ? messages.sharedValue() : undefined);
      },
      pointer: at.pointer,
      span,
      range: lines.rangeOf(span),
      fixes: () => fixesFor(report, trials),
      hasSafeFix: problem.fixes?.some((fix) => fix?.safe),
      call,
    });
  });
  return findings;
}

/** Sorts findings by position, and leaves out those that the user has turned off or suppressed with a comment. */
function visible(findings: FileFinding[], lines: Lines, { severities }: ResolvedWorkspace): FileFinding[] {
  if (findings.length === 0) return [];
  const isSuppressed = suppressionsIn(lines);
  return findings
    .filter(({ code, range }) => !isTurnedOff(code, severities) && !isSuppressed(code, range.start.line))
    .sort((a, b) => a.span.start - b.span.start);
}

/** Lints calls that have already been found in a text. */
export const lintCalls = (sites: CallSite[], lines: Lines, workspace: ResolvedWorkspace): FileFinding[] =>
  visible(findingsOnCalls(sites, lines, workspace, { filename: '' }), lines, workspace);

function findingsIn(lines: Lines, options: FileOptions, workspace: ResolvedWorkspace): FileFinding[] {
  if (isWorkspaceFile(options.filename)) {
    return parseWorkspaceFile(lines.text, RULE_CODES).errors.map(({ code, span, message, pointer }) => ({
      ...fileError(lines, code, span, render(...message)),
      pointer,
    }));
  }
  const { sites, faults, limitErrors } = discoverInFile(lines.text, options, workspace);
  return [
    ...faults.map((fault) => fileError(lines, SYNTAX_ERROR.code, fault, render(fault.message))),
    ...limitErrors.map(({ offset, message }) =>
      fileError(lines, LIMIT_EXCEEDED.code, { start: offset, end: offset + 1 }, message),
    ),
    ...findingsOnCalls(sites, lines, workspace, options),
  ];
}

export const lintFile = (lines: Lines, options: FileOptions, workspace: ResolvedWorkspace): FileFinding[] =>
  visible(findingsIn(lines, options, workspace), lines, workspace);
