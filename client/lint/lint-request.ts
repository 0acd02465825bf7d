import {
  CodeAction,
  CodeActionKind,
  commands,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  languages,
  Position,
  Range,
  type TextDocument,
  type TextDocumentChangeEvent,
  WorkspaceEdit,
  window,
  workspace,
} from 'vscode';
import type { Finding, Requests } from '../../shared/ide';
import { asTexts, defineMessages } from '../../shared/ide';
import { toRange } from './findings';
import type { LanguageServer } from './language-server';
import { ruleLink } from './rule-docs';

const texts = asTexts(
  defineMessages('lint-request-command', {
    noProblems: { one: 'No known problems in this request.', other: 'No known problems in these {count} requests.' },
    noRequest: 'No request was found here. Select a request body with its `model` and `messages`, or a curl command.',
  }),
);

const SOURCE = 'llm-dialect';
/** Of a longer document, only the lines around the selection are sent. */
const MAX_WHOLE_LENGTH = 1_000_000;
const SURROUNDING_LINES = 50;
const TYPING_PAUSE_MILLISECONDS = 150;
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

function toDiagnostic({ code, severity, message, range }: Finding, origin: Position): Diagnostic {
  const diagnostic = new Diagnostic(toRange(range, origin), message, SEVERITIES[severity]);
  return Object.assign(diagnostic, { source: SOURCE, code: { value: code, target: ruleLink(code) } });
}

function toActions({ uri }: TextDocument, finding: Finding, origin: Position): CodeAction[] {
  return (finding.fixes ?? []).map(({ title, edits }, index) => {
    const edit = new WorkspaceEdit();
    for (const { range, newText } of edits) edit.replace(uri, toRange(range, origin), newText);
    return Object.assign(new CodeAction(title, CodeActionKind.QuickFix), {
      edit,
      isPreferred: index === 0,
      diagnostics: [toDiagnostic(finding, origin)],
    });
  });
}

/** The text that was linted, as offsets that follow the edits of its document. */
interface Selected {
  document: TextDocument;
  start: number;
  end: number;
}

function follow(selected: Selected, { contentChanges }: TextDocumentChangeEvent): void {
  for (const { rangeOffset: from, rangeLength, text } of contentChanges) {
    const to = from + rangeLength;
    const growth = text.length - rangeLength;
    if (from <= selected.end) selected.end = Math.max(selected.end, to) + growth;
    if (from < selected.start) selected.start = to <= selected.start ? selected.start + growth : from;
  }
}

function paramsFor({ document, start, end }: Selected): Requests['lintSelection']['params'] {
  const isLong = document.offsetAt(new Position(document.lineCount, 0)) > MAX_WHOLE_LENGTH;
  const margin = isLong ? SURROUNDING_LINES : document.lineCount;
  const firstLine = Math.max(0, document.positionAt(start).line - margin);
  const sent = new Range(firstLine, 0, document.positionAt(end).line + margin, 0);
  const offset = document.offsetAt(sent.start);
  return {
    uri: document.uri.toString(),
    languageId: document.languageId,
    text: document.getText(sent),
    firstLine,
    selection: { start: start - offset, end: end - offset },
  };
}

/** "Lint request" marks a selection's findings in its document, and checks it after each edit until none is left. */
export function registerLintRequest(server: LanguageServer): Disposable {
  const collection = languages.createDiagnosticCollection(`${SOURCE} selection`);
  let selected: Selected | undefined;
  let fixes: Disposable | undefined;
  let timer: NodeJS.Timeout | undefined;

  function clear(): void {
    clearTimeout(timer);
    collection.clear();
    fixes?.dispose();
    selected = undefined;
  }

  function show(document: TextDocument, findings: Finding[], origin: Position): void {
    const { uri, version } = document;
    const provideCodeActions = (asked: TextDocument, range: Range): CodeAction[] =>
      findings
        .filter(
          (finding) =>
            asked === document && asked.version === version && toRange(finding.range, origin).intersection(range),
        )
        .flatMap((finding) => toActions(document, finding, origin));
    fixes?.dispose();
    fixes = languages.registerCodeActionsProvider({ scheme: uri.scheme }, { provideCodeActions });
    collection.set(
      uri,
      findings.map((finding) => toDiagnostic(finding, origin)),
    );
  }

  /** Undefined if the text changed before the answer came. */
  async function check(target: Selected): Promise<{ calls: number; problems: number } | undefined> {
    const { document } = target;
    const { version } = document;
    const params = paramsFor(target);
    const { calls, findings, published } = await server.ask('lintSelection', params);
    if (selected !== target || document.version !== version) return undefined;
    if (findings.length > 0) show(document, findings, new Position(params.firstLine, 0));
    else clear();
    return { calls, problems: findings.length + published };
  }

  async function lintRequest(): Promise<void> {
    const { document, selection } = window.activeTextEditor ?? {};
    if (!document || !selection) return;
    const { start, end } = selection.isEmpty ? new Range(0, 0, document.lineCount, 0) : selection;
    clear();
    selected = { document, start: document.offsetAt(start), end: document.offsetAt(end) };
    const result = await check(selected);
    if (!result) return;
    const { calls, problems } = result;
    if (problems > 0) await commands.executeCommand('workbench.panel.markers.view.focus');
    else void window.showInformationMessage(calls > 0 ? texts.noProblems({ count: calls }) : texts.noRequest());
  }

  return Disposable.from(
    collection,
    commands.registerCommand('llmDialect.lintRequest', lintRequest),
    workspace.onDidChangeTextDocument((event) => {
      if (event.document !== selected?.document || event.contentChanges.length === 0) return;
      follow(selected, event);
      clearTimeout(timer);
      timer = setTimeout(check, TYPING_PAUSE_MILLISECONDS, selected);
    }),
    workspace.onDidCloseTextDocument((document) => document === selected?.document && clear()),
    new Disposable(clear),
  );
}
