import { defineMessages, render } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import { isWorkspaceFile } from '../../config/file-names';
import { parseWorkspaceFile } from '../../config/parse';
import type { ResolvedWorkspace } from '../../config/workspace';
import type { Discovery } from '../../extract/discover';
import { discoverInFile, type FileOptions } from '../../extract/file';
import { idSitesBeside } from '../../extract/ids/call-sites';
import { SourceFile } from '../../extract/source-file';
import { languageOf } from '../../syntax/file-types';
import { LimitError } from '../../syntax/limit-error';
import type { Lines } from '../../syntax/lines';
import { isNotebook } from '../../syntax/notebook';
import type { Span } from '../../syntax/tree';
import { fixesFor, type OffsetFix } from '../fixes/to-edits';
import { Trials } from '../fixes/trial';
import { RULE_CODES } from '../rules';
import { LIMIT_EXCEEDED } from '../rules/limit-exceeded';
import { SYNTAX_ERROR } from '../rules/syntax-error';
import type { FileFinding } from './file-finding';
import { fileSeverity, isTurnedOff, strictSeverity } from './severity';
import { mayShare, reportProblems } from './shared-values';
import { suppressionsIn } from './suppressions';

const messages = defineMessages('lint-file', {
  sharedValue: 'Other entries share this value.',
});

/** Calls that share no value are checked this many at a time, as each finding holds on to its resolved call. */
const BATCH_SIZE = 4096;

/** The result for a part of a file. */
export interface LintedPart extends Pick<Discovery, 'hasOtherFault'> {
  calls: number;
  /** The uses of a model id outside any call. */
  ids: number;
  findings: FileFinding[];
  /** The JSON objects whose findings depend on nothing outside them. */
  entries?: Span[];
}

function findingsOnCalls(
  sites: CallSite[],
  lines: Lines,
  workspace: ResolvedWorkspace,
  options: FileOptions,
  trials: Trials,
): FileFinding[] {
  const findings: FileFinding[] = [];
  reportProblems(sites, workspace, (report) => {
    const [[call, problem]] = report.problems;
    const { site } = call;
    const { code, at } = problem;
    const spanInTree = report.span ?? problem.span ?? at.span;
    // The model in `/models/gemini-9:generateContent` is outside the body, so its span is already one in the file.
    const isInUrl = problem.span !== undefined && problem.span === site.url?.span;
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

const byPosition = (a: FileFinding, b: FileFinding): number => a.span.start - b.span.start;

/** Lints the parts of one text. */
export class FileLinter {
  private isSuppressed?: ReturnType<typeof suppressionsIn>;

  constructor(
    private readonly lines: Lines,
    private readonly workspace: ResolvedWorkspace,
    private readonly options: FileOptions = { filename: '' },
  ) {}

  /** If the text has further calls, `trials` must know them, so that a fix is tried against them too. */
  lint(
    { sites, faults = [], limitErrors = [] }: Pick<Discovery, 'sites'> & Partial<Discovery>,
    trials = new Trials(sites, this.options, this.workspace),
  ): FileFinding[] {
    return this.visible([
      ...faults.map((fault) => this.fileFinding(SYNTAX_ERROR.code, fault, render(fault.message))),
      ...limitErrors.map(({ offset, message }) =>
        this.fileFinding(LIMIT_EXCEEDED.code, { start: offset, end: offset + 1 }, message),
      ),
      ...findingsOnCalls(sites, this.lines, this.workspace, this.options, trials),
    ]);
  }

  lintWorkspaceFile(): FileFinding[] {
    return this.visible(
      parseWorkspaceFile(this.lines.text, RULE_CODES).errors.map(({ code, span, message, pointer }) => ({
        ...this.fileFinding(code, span, render(...message)),
        pointer,
      })),
    );
  }

  private fileFinding(code: string, { start, end }: Span, message: string): FileFinding {
    const span = { start, end };
    const severity = fileSeverity(code, this.workspace.severities, this.options.strict === true);
    return { code, severity, message, span, range: this.lines.rangeOf(span), fixes: () => [] };
  }

  /** Sorts findings by position, and leaves out those that the user has turned off or suppressed with a comment. */
  private visible(findings: FileFinding[]): FileFinding[] {
    if (findings.length === 0) return [];
    this.isSuppressed ??= suppressionsIn(this.lines);
    const { isSuppressed, workspace } = this;
    return findings
      .filter(({ code, range }) => !isTurnedOff(code, workspace.severities) && !isSuppressed(code, range.start.line))
      .sort(byPosition);
  }
}

/** Lints calls that have already been found in a text. */
export const lintCalls = (sites: CallSite[], lines: Lines, workspace: ResolvedWorkspace): FileFinding[] =>
  new FileLinter(lines, workspace).lint({ sites });

/** Moves a finding from a notebook's code into its file. */
function inNotebookFile(file: SourceFile, finding: FileFinding): FileFinding {
  function* fixes(): Generator<OffsetFix> {
    for (const fix of finding.fixes()) {
      const edits = file.editsInFile(fix.edits);
      if (edits) yield { ...fix, edits };
    }
  }
  return { ...finding, span: file.spanInFile(finding.span), range: file.rangeInFile(finding.span), fixes };
}

/** Lints a file part by part, so that a caller who keeps no part needs little memory. */
export function* lintParts(lines: Lines, options: FileOptions, workspace: ResolvedWorkspace): Generator<LintedPart> {
  if (!isNotebook(options.filename)) return yield* lintText(lines, options, workspace);
  try {
    const file = SourceFile.of(lines, options);
    if (!file.notebook) return yield { calls: 0, ids: 0, findings: [], hasOtherFault: true };
    for (const part of lintText(file.lines, file.options, workspace))
      yield { ...part, findings: part.findings.map((finding) => inNotebookFile(file, finding)) };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    const findings = new FileLinter(lines, workspace, options).lint({ sites: [], limitErrors: [error] });
    yield { calls: 0, ids: 0, findings };
  }
}

function* lintText(lines: Lines, options: FileOptions, workspace: ResolvedWorkspace): Generator<LintedPart> {
  const linter = new FileLinter(lines, workspace, options);
  const isJson = languageOf(options.filename, options.languageId)?.startsWith('json');
  if (isWorkspaceFile(options.filename)) yield { calls: 0, ids: 0, findings: linter.lintWorkspaceFile() };
  for (const part of discoverInFile(lines.text, options, workspace)) {
    const { hasOtherFault } = part;
    // A part that is past a limit is refused whole, so that the refusal is quick.
    const idSites = part.limitErrors.length > 0 ? [] : idSitesBeside(lines.text, part, options, workspace.matrix);
    const sites = part.sites.concat(idSites);
    const trials = new Trials(sites, options, workspace);
    const isShared = sites.some(mayShare);
    const size = isShared ? Math.max(sites.length, BATCH_SIZE) : BATCH_SIZE;
    const isSound = !hasOtherFault && part.faults.length + part.limitErrors.length === 0;
    const entries = isJson && isSound && !isShared ? part.claimed : undefined;
    for (let start = 0; start === 0 || start < sites.length; start += size) {
      const batch = { ...(start === 0 && part), sites: sites.slice(start, start + size) };
      const ids = batch.sites.filter(({ kind }) => kind === 'id').length;
      const findings = linter.lint(batch, trials);
      yield {
        calls: batch.sites.length - ids,
        ids,
        findings,
        hasOtherFault,
        entries: start === 0 ? entries : undefined,
      };
    }
  }
}

export const findingsOf = (parts: LintedPart[]): FileFinding[] =>
  parts.flatMap(({ findings }) => findings).sort(byPosition);
