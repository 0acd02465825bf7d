import type { Connection } from 'vscode-languageserver/node';
import type { CallSite } from '../../shared/calls/call-site';
import { ResolvedCall } from '../../shared/calls/resolved-call';
import { convertCall } from '../../shared/ide/convert/convert';
import { isConvertible, targetsFor } from '../../shared/ide/convert/targets';
import { lintPasted } from '../../shared/ide/lint-pasted';
import { callSiteAt } from '../../shared/ide/locate';
import { type At, methodOf, type Requests } from '../../shared/ide/lsp-extensions';
import { modelRows } from '../../shared/ide/model-rows';
import { previewConfig } from '../../shared/ide/preview/preview';
import type { Analysis, Documents } from './documents';

type Handlers = { [Name in keyof Requests]: (params: Requests[Name]['params']) => Requests[Name]['result'] };

/** Answers the requests that go beyond LSP. */
export function answerRequests(connection: Connection, documents: Documents): void {
  function withCall<T>(
    { uri, position }: At,
    fits: (site: CallSite) => boolean,
    use: (call: ResolvedCall, analysis: Analysis) => T,
  ): T | null {
    const analysis = documents.analyze(uri);
    const site = analysis && callSiteAt(analysis.sites.filter(fits), analysis.lines.offsetAt(position));
    return site ? use(new ResolvedCall(site, analysis.workspace.matrix), analysis) : null;
  }

  const handlers: Handlers = {
    preview: (at) =>
      withCall(
        at,
        ({ kind }) => kind === 'config',
        ({ site }, { lines, workspace }) => previewConfig(site, lines, workspace),
      ),
    conversionTargets: (at) => withCall(at, isConvertible, targetsFor),
    convert: (params) => withCall(params, isConvertible, (call, { lines }) => convertCall(call, params, lines)),
    lintSelection: ({ uri, text }) => lintPasted(text, documents.workspaceFor(uri).workspace),
    matrix: ({ uri }) => modelRows(documents.workspaceFor(uri).workspace.matrix),
  };
  for (const [name, handler] of Object.entries(handlers))
    connection.onRequest(methodOf(name as keyof Requests), handler as (params: unknown) => unknown);
}
