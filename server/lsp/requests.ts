import { lintPasted, methodOf, modelRows, type Requests } from '../../shared/ide';
import type { Documents } from './documents';
import type { Connection } from './library';

type Handlers = { [Name in keyof Requests]: (params: Requests[Name]['params']) => Requests[Name]['result'] };

/** Answers the requests that go beyond LSP. */
export function answerRequests(connection: Connection, documents: Documents): void {
  const handlers: Handlers = {
    preview: ({ uri, position }) => documents.linted(uri)?.preview(position) ?? null,
    conversionTargets: ({ uri, position }) => documents.linted(uri)?.conversionTargets(position) ?? null,
    convert: ({ uri, position, ...target }) => documents.linted(uri)?.convert(position, target) ?? null,
    lintSelection: ({ uri, text }) => lintPasted(text, documents.workspaceFor(uri).workspace),
    matrix: ({ uri }) => modelRows(documents.workspaceFor(uri).workspace.matrix),
  };
  for (const [name, handler] of Object.entries(handlers))
    connection.onRequest(methodOf(name as keyof Requests), handler as (params: unknown) => unknown);
}
