import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  asTexts,
  declareModel,
  defineMessages,
  type FileFinding,
  isBefore,
  type LintedDocument,
  type Mark,
  WORKSPACE_FILE,
} from '../../shared/ide';
import type { ClientSupport } from './client-support';
import { toDiagnostic } from './diagnostics';
import { type Documents, type LintedView, pathOf } from './documents';
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Command,
  CreateFile,
  type Range,
  type TextEdit,
  type WorkspaceEdit,
} from './library';

const texts = asTexts(
  defineMessages('code-actions', {
    declare: 'Declare {model} in {file}',
    declareLike: 'Declare {model} in {file}, like {like}',
    fixAll: 'Fix all auto-fixable problems',
  }),
);

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.llmDialect`;
/** Applies its argument, for a client that takes only commands as code actions. */
export const APPLY_EDIT = 'llmDialect.applyEdit';
const MAX_FINDINGS = 20;

function declaration(documents: Documents, uri: string, document: LintedDocument, finding: FileFinding): CodeAction[] {
  const entry = document.declarationFor(finding);
  const file = pathOf(uri);
  const folder = file ? (documents.folderOf(file) ?? dirname(file)) : documents.folders[0];
  const existing = documents.workspaceFor(uri).path;
  const path = existing ?? (folder && join(folder, WORKSPACE_FILE));
  if (!entry || !path) return [];
  const edits = declareModel(documents.textOf(path) ?? '', entry);
  if (!edits) return [];
  const target = documents.at(path)?.uri ?? pathToFileURL(path).href;
  const names = { model: entry.model, file: WORKSPACE_FILE };
  const title = entry.like ? texts.declareLike({ ...names, like: entry.like }) : texts.declare(names);
  if (existing) return [{ title, edit: { changes: { [target]: edits } } }];
  const create = CreateFile.create(target, { ignoreIfExists: true });
  return [{ title, edit: { documentChanges: [create, { textDocument: { uri: target, version: null }, edits }] } }];
}

/** In a notebook, a fix may change a constant in another cell. */
function editOf({ locate }: LintedView, edits: TextEdit[]): WorkspaceEdit {
  const changes: Record<string, TextEdit[]> = {};
  for (const edit of edits) {
    const { uri, range } = locate(edit.range);
    changes[uri] ??= [];
    changes[uri].push({ ...edit, range });
  }
  return { changes };
}

function quickFixes(documents: Documents, uri: string, view: LintedView, finding: FileFinding): CodeAction[] {
  const own = (view.linted.withFixes(finding).fixes ?? []).map(({ title, edits }, index) => ({
    title,
    isPreferred: index === 0,
    edit: editOf(view, edits),
  }));
  return [...own, ...declaration(documents, uri, view.linted, finding)].map((action) => ({
    ...action,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(finding, view.locate(finding.range).range)],
  }));
}

function fixAll(view: LintedView): CodeAction[] {
  const edits = view.linted.fixAllEdits();
  return edits.length > 0 ? [{ title: texts.fixAll(), kind: FIX_ALL, edit: editOf(view, edits) }] : [];
}

/** The findings that touch the range, or else those on its lines. */
function findingsNear({ linted, marks, inLinted }: LintedView, selection: Range): FileFinding[] {
  const [start, end] = [inLinted(selection.start), inLinted(selection.end)];
  const isOnLines = ({ range }: Mark): boolean => range.start.line <= end.line && start.line <= range.end.line;
  // An editor asks at each move of the cursor, and only a finding needs the whole file checked.
  const findings = marks.some(isOnLines) ? linted.findings.filter(isOnLines) : [];
  const touching = findings.filter(({ range }) => !isBefore(end, range.start) && !isBefore(range.end, start));
  return touching.length > 0 ? touching : findings;
}

function inClientTerms(actions: CodeAction[], support: ClientSupport): (CodeAction | Command)[] {
  return actions
    .filter(({ edit }) => support.createFile || !edit?.documentChanges)
    .map((action) => {
      const { title, edit } = action;
      if (!support.actionLiterals) return { title, command: APPLY_EDIT, arguments: [edit] };
      return support.preferredActions ? action : { ...action, isPreferred: undefined };
    });
}

export function codeActions(
  documents: Documents,
  { textDocument: { uri }, range, context }: CodeActionParams,
  support: ClientSupport,
): (CodeAction | Command)[] {
  const view = documents.viewOf(uri);
  if (!view) return [];
  const isWanted = (kind: string): boolean => context.only?.some((only) => kind.startsWith(only)) ?? true;
  const near = isWanted(CodeActionKind.QuickFix) ? findingsNear(view, range) : [];
  const actions = [
    ...near.slice(0, MAX_FINDINGS).flatMap((finding) => quickFixes(documents, uri, view, finding)),
    ...(context.only && isWanted(FIX_ALL) ? fixAll(view) : []),
  ];
  return inClientTerms(actions, support);
}
