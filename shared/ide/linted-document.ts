import type { Finding, Position, Range, TextEdit } from '../base/finding';
import type { CallSite } from '../calls/call-site';
import { ResolvedCall } from '../calls/resolved-call';
import type { ResolvedWorkspace } from '../config/workspace';
import { NOTHING_FOUND } from '../extract/discover';
import type { FileOptions } from '../extract/file';
import { type FoundId, findIds } from '../extract/ids';
import { idSearchBeside } from '../extract/ids/call-sites';
import { build } from '../lint/build-request';
import { type FileFinding, findingOf } from '../lint/engine/file-finding';
import { findingsOf, type LintedPart, lintParts } from '../lint/engine/lint-file';
import { fixSafely } from '../lint/fixes/fix-all';
import { Trials } from '../lint/fixes/trial';
import { type ProbeSubject, subjectOf } from '../probe/subject';
import { applyEdits, Lines } from '../syntax/lines';
import { inFile } from '../syntax/node-path';
import type { JsonValue } from '../syntax/tree';
import { type CodeFrame, codeFrameOf } from './code-frame';
import { type Completion, completeAt } from './completion/complete';
import { type Conversion, convertCall } from './convert/convert';
import { type ConversionTarget, isConvertible, targetsFor } from './convert/targets';
import { entryFor, type ModelDeclaration } from './declare-model';
import { type Hover, hoverAt, hoverOnId } from './hover';
import { callSiteAt, callSitesOf } from './locate';
import { type Mark, Marks } from './marks';
import { previewConfig, previewOf } from './preview/preview';
import { withVariables } from './preview/secrets';

/** One version of a file. Each answer is computed when it is first asked for. */
export class LintedDocument {
  readonly lines: Lines;
  private readonly earlierMarks?: Marks;
  private cachedMarks?: Marks;
  private cachedCheck?: { findings: FileFinding[]; marks: Marks };
  private cachedIds?: FoundId[];
  private cachedSites?: CallSite[];

  constructor(
    readonly text: string,
    private readonly options: FileOptions,
    private readonly workspace: ResolvedWorkspace,
    /** The same file before an edit, in the same workspace. */
    earlier?: LintedDocument,
  ) {
    this.earlierMarks = earlier?.cachedMarks;
    this.lines = new Lines(text);
  }

  get findings(): FileFinding[] {
    return this.checked.findings;
  }

  private get checked(): NonNullable<LintedDocument['cachedCheck']> {
    if (!this.cachedCheck) {
      const parts = [...this.parts()];
      const findings = findingsOf(parts);
      this.cachedCheck = {
        findings,
        marks: new Marks(
          this.text,
          findings,
          parts.flatMap(({ entries = [] }) => entries),
        ),
      };
    }
    return this.cachedCheck;
  }

  /** The findings without their fixes. */
  get marks(): Mark[] {
    const check = (entry: string): LintedPart[] => [...lintParts(new Lines(entry), this.options, this.workspace)];
    this.cachedMarks ??= this.earlierMarks?.afterEdit(this.lines, check) ?? this.checked.marks;
    return this.cachedMarks.all;
  }

  /** The findings part by part, for a file that may be large. None is kept. */
  parts(): Iterable<LintedPart> {
    return lintParts(this.lines, this.options, this.workspace);
  }

  /** The finding as plain data, with its fixes computed. */
  withFixes(finding: FileFinding): Finding {
    return findingOf(finding, this.lines);
  }

  /** The finding's line without credentials. */
  codeFrame({ span }: FileFinding): CodeFrame {
    return codeFrameOf(this.text, span, this.workspace.matrix);
  }

  /** The entry for the workspace file that resolves a finding about an unlisted model. */
  declarationFor({ code, call }: FileFinding): ModelDeclaration | undefined {
    return code === 'unknown-model' && call ? entryFor(call) : undefined;
  }

  /** The edits that apply every safe fix. */
  fixAllEdits(): TextEdit[] {
    const hasSafeFix = this.findings.some((finding) => finding.hasSafeFix);
    return hasSafeFix ? fixSafely(this.text, this.options, this.workspace).map((edit) => this.lines.editOf(edit)) : [];
  }

  /** The text with every safe fix applied. */
  fixedText(): string {
    return applyEdits(this.text, fixSafely(this.text, this.options, this.workspace));
  }

  complete(position: Position): Completion[] {
    return completeAt(this.lines, this.lines.offsetAt(position), this.options, this.workspace);
  }

  hover(position: Position): Hover | undefined {
    const { lines, workspace } = this;
    const offset = lines.offsetAt(position);
    return hoverAt(lines, offset, this.sites, workspace.matrix) ?? hoverOnId(lines, offset, this.ids, workspace.matrix);
  }

  get configRanges(): Range[] {
    return this.configs.map(({ root }) => this.lines.rangeOf(inFile(root, root.node)));
  }

  /** Markdown for the provider config at a position: its request, or why it has none. */
  preview(position: Position): string | undefined {
    const site = callSiteAt(this.configs, this.lines.offsetAt(position));
    return site && previewConfig(site, this.lines, this.workspace);
  }

  /** The request of each provider config, without credentials. Throws `UnsupportedOptionError` if one has none. */
  requests(): { body: JsonValue; preview(): string }[] {
    return this.configs.map((site) => {
      const { call, body } = build(site, this.lines, this.workspace);
      return { body: withVariables(body), preview: () => previewOf(call, body) };
    });
  }

  /** What `probe` tests for one of the configs. Throws `ProbeError` if that is not clear. */
  probeSubject(index: number, url?: string): ProbeSubject | undefined {
    const site = this.configs[index];
    return site && subjectOf(site, this.workspace.matrix, url);
  }

  conversionTargets(position: Position): (ConversionTarget & { description: string })[] | undefined {
    const call = this.convertibleAt(position);
    return call && targetsFor(call);
  }

  convert(position: Position, target: ConversionTarget): Conversion | undefined {
    const call = this.convertibleAt(position);
    return call && convertCall(call, target, this.lines, new Trials(this.sites, this.options, this.workspace));
  }

  private get sites(): CallSite[] {
    this.cachedSites ??= callSitesOf(this.text, this.options, this.workspace);
    return this.cachedSites;
  }

  private get ids(): FoundId[] {
    this.cachedIds ??= findIds(this.text, idSearchBeside(NOTHING_FOUND, this.options, this.workspace.matrix));
    return this.cachedIds;
  }

  private get configs(): CallSite[] {
    return this.sites.filter(({ kind }) => kind === 'config');
  }

  private convertibleAt(position: Position): ResolvedCall | undefined {
    const site = callSiteAt(this.sites.filter(isConvertible), this.lines.offsetAt(position));
    return site && new ResolvedCall(site, this.workspace.matrix);
  }
}
