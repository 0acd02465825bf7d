import type { Connection } from 'vscode-languageserver/node';
import type { Subject } from '../../shared/calls/call-site';
import { Intent } from '../../shared/calls/resolved-call';
import { convertCall } from '../../shared/ide/convert/convert';
import { isConvertible, targetsFor } from '../../shared/ide/convert/targets';
import { lintPasted } from '../../shared/ide/lint-pasted';
import { subjectAt } from '../../shared/ide/locate';
import { type At, methodOf, type Requests } from '../../shared/ide/lsp-extensions';
import { modelRows } from '../../shared/ide/model-rows';
import { previewConfig } from '../../shared/ide/preview/preview';
import type { Analysis, Documents } from './documents';

type Handlers = { [Name in keyof Requests]: (params: Requests[Name]['params']) => Requests[Name]['result'] };

/** Answers the requests that go beyond LSP. */
export function answerRequests(connection: Connection, documents: Documents): void {
  function withCall<T>(
    { uri, position }: At,
    fits: (subject: Subject) => boolean,
    use: (intent: Intent, analysis: Analysis) => T,
  ): T | null {
    const analysis = documents.analyze(uri);
    const subject = analysis && subjectAt(analysis.subjects.filter(fits), analysis.lines.offsetAt(position));
    return subject ? use(new Intent(subject, analysis.workspace.matrix), analysis) : null;
  }

  const handlers: Handlers = {
    preview: (at) =>
      withCall(
        at,
        ({ kind }) => kind === 'config',
        ({ subject }, { lines, workspace }) => previewConfig(subject, lines, workspace),
      ),
    conversionTargets: (at) => withCall(at, isConvertible, targetsFor),
    convert: (params) => withCall(params, isConvertible, (intent, { lines }) => convertCall(intent, params, lines)),
    lintSelection: ({ uri, text }) => lintPasted(text, documents.governing(uri).workspace),
    matrix: ({ uri }) => modelRows(documents.governing(uri).workspace.matrix),
  };
  for (const [name, handler] of Object.entries(handlers))
    connection.onRequest(methodOf(name as keyof Requests), handler as (params: unknown) => unknown);
}
