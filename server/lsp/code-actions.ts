import { dirname, join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CreateFile,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { WORKSPACE_FILE } from '../../shared/config/file-names';
import { declareModel, entryFor } from '../../shared/ide/declare-model';
import type { FileFinding } from '../../shared/lint/engine/file-finding';
import { fixSafely } from '../../shared/lint/fixes/fix-all';
import { Lines } from '../../shared/syntax/lines';
import type { OffsetEdit } from '../../shared/syntax/tree';
import { toDiagnostic } from './diagnostics';
import { type Analysis, type Documents, pathOf } from './documents';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.llmDialect`;
const MAX_DIAGNOSES = 20;

const editOf = (uri: string, lines: Lines, edits: OffsetEdit[]): WorkspaceEdit => ({
  changes: { [uri]: edits.map((splice) => lines.editOf(splice)) },
});

function declaration(documents: Documents, { lookup, document }: Analysis, { code, call }: FileFinding): CodeAction[] {
  const entry = code === 'unknown-model' && call ? entryFor(call) : undefined;
  const file = pathOf(document.uri);
  const folder = documents.folders.find((each) => !file || file.startsWith(each + sep)) ?? (file && dirname(file));
  const path = lookup.path ?? (folder && join(folder, WORKSPACE_FILE));
  if (!entry || !path) return [];
  const lines = new Lines(documents.workspaces.textOf(path) ?? '');
  const edits = declareModel(lines.text, entry)?.map((splice) => lines.editOf(splice));
  const uri = documents.at(path)?.uri ?? pathToFileURL(path).href;
  if (!edits) return [];
  const create = lookup.path ? [] : [CreateFile.create(uri, { ignoreIfExists: true })];
  const title = `Declare ${entry.model} in ${WORKSPACE_FILE}${entry.like ? `, like ${entry.like}` : ''}`;
  return [{ title, edit: { documentChanges: [...create, { textDocument: { uri, version: null }, edits }] } }];
}

function quickFixes(documents: Documents, analysis: Analysis, finding: FileFinding): CodeAction[] {
  const own = finding.fixes().map(({ title, edits }, index) => ({
    title,
    isPreferred: index === 0,
    edit: editOf(analysis.document.uri, analysis.lines, edits),
  }));
  return [...own, ...declaration(documents, analysis, finding)].map((action) => ({
    ...action,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(finding)],
  }));
}

function fixAll({ lines, document, findings, options, workspace }: Analysis): CodeAction[] {
  const edits = findings.some(({ hasSafeFix }) => hasSafeFix) ? fixSafely(lines.text, options, workspace) : [];
  return edits.length > 0
    ? [{ title: 'Make all safe LLM Dialect fixes', kind: FIX_ALL, edit: editOf(document.uri, lines, edits) }]
    : [];
}

export function codeActions(documents: Documents, { textDocument, range, context }: CodeActionParams): CodeAction[] {
  const analysis = documents.analyze(textDocument.uri);
  if (!analysis) return [];
  const isWanted = (kind: string): boolean => context.only?.some((only) => kind.startsWith(only)) ?? true;
  // A cursor anywhere on the line finds its fixes.
  const isOnLine = ({ range: { start, end } }: FileFinding): boolean =>
    start.line <= range.end.line && range.start.line <= end.line;
  const [from, to] = [analysis.lines.offsetAt(range.start), analysis.lines.offsetAt(range.end)];
  const touching = analysis.findings.filter(({ span }) => span.start <= to && from <= span.end);
  const near = isWanted(CodeActionKind.QuickFix)
    ? touching.length > 0
      ? touching
      : analysis.findings.filter(isOnLine)
    : [];
  return [
    ...near.slice(0, MAX_DIAGNOSES).flatMap((finding) => quickFixes(documents, analysis, finding)),
    ...(context.only && isWanted(FIX_ALL) ? fixAll(analysis) : []),
  ];
}
