import {
  CodeAction,
  CodeActionKind,
  commands,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  languages,
  type Position,
  type Range,
  type TextDocument,
  WorkspaceEdit,
  window,
  workspace,
} from 'vscode';
import type { Finding } from '../../shared/ide';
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

/** "Lint request" marks a selection's findings in its document, until that changes. */
export function registerLintRequest(server: LanguageServer): Disposable {
  const collection = languages.createDiagnosticCollection(`${SOURCE} selection`);
  let shown: { document: TextDocument; origin: Position; findings: Finding[]; fixes: Disposable } | undefined;

  function clear(document: TextDocument | undefined): void {
    if (document !== shown?.document) return;
    collection.clear();
    shown?.fixes.dispose();
    shown = undefined;
  }

  function provideCodeActions(document: TextDocument, range: Range): CodeAction[] {
    if (document !== shown?.document) return [];
    const { origin, findings } = shown;
    return findings
      .filter((finding) => toRange(finding.range, origin).intersection(range))
      .flatMap((finding) => toActions(document, finding, origin));
  }

  async function lintRequest(): Promise<void> {
    const { document, selection } = window.activeTextEditor ?? {};
    if (!document || !selection) return;
    const { uri, version } = document;
    const origin = selection.isEmpty ? document.positionAt(0) : selection.start;
    const text = document.getText(selection.isEmpty ? undefined : selection);
    const { calls, findings } = await server.ask('lintSelection', { uri: uri.toString(), text });
    if (document.version !== version) return;
    clear(shown?.document);
    if (findings.length === 0)
      return void window.showInformationMessage(calls > 0 ? texts.noProblems({ count: calls }) : texts.noRequest());
    const known = languages.getDiagnostics(uri).filter(({ source }) => source === SOURCE);
    const fresh = findings.filter(
      ({ range }) => !known.some((diagnostic) => diagnostic.range.isEqual(toRange(range, origin))),
    );
    shown = {
      document,
      origin,
      findings: fresh,
      fixes: languages.registerCodeActionsProvider({ scheme: uri.scheme }, { provideCodeActions }),
    };
    collection.set(
      uri,
      fresh.map((finding) => toDiagnostic(finding, origin)),
    );
    await commands.executeCommand('workbench.panel.markers.view.focus');
  }

  return Disposable.from(
    collection,
    commands.registerCommand('llmDialect.lintRequest', lintRequest),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => contentChanges.length > 0 && clear(document)),
    workspace.onDidCloseTextDocument(clear),
    new Disposable(() => clear(shown?.document)),
  );
}
