import {
  checkSchema,
  type Finding,
  lintSelection,
  MATRIX_CHANGED,
  matrixPage,
  methodOf,
  migrationTargets,
  type Requests,
  schemaMarkdown,
  summarizeSchemas,
} from '../../shared/ide';
import { type Documents, filenameOf } from './documents';
import { Inventory } from './inventory';
import type { Connection, Disposable } from './library';

type Handlers = {
  [Name in keyof Requests]: (
    params: Requests[Name]['params'],
  ) => Requests[Name]['result'] | Promise<Requests[Name]['result']>;
};

function lintSelected(
  documents: Documents,
  { uri, languageId, text, firstLine, selection }: Requests['lintSelection']['params'],
): Requests['lintSelection']['result'] {
  const file = { filename: filenameOf(uri), languageId };
  const { calls, findings } = lintSelection(text, selection, file, documents.workspaceFor(uri).workspace);
  const keyOf = ({ code, range: { start } }: Pick<Finding, 'code' | 'range'>, shift: number): string =>
    `${code} ${start.line + shift}:${start.character}`;
  const published = new Set(documents.linted(uri)?.findings.map((finding) => keyOf(finding, 0)));
  const fresh = findings.filter((finding) => !published.has(keyOf(finding, firstLine)));
  return { calls, findings: fresh, published: findings.length - fresh.length };
}

/** Answers the requests that go beyond LSP. */
export function answerRequests(connection: Connection, documents: Documents): Disposable[] {
  const inventory = new Inventory(connection, documents);
  const handlers: Handlers = {
    inventory: (params) => inventory.models(params),
    migration: (choice) => inventory.migration(choice),
    migrationTargets: ({ uri, ...model }) => migrationTargets(model, documents.workspaceFor(uri).workspace.matrix),
    preview: ({ uri, position }) => documents.linted(uri)?.preview(position) ?? null,
    conversionTargets: ({ uri, position }) => documents.linted(uri)?.conversionTargets(position) ?? null,
    convert: ({ uri, position, ...target }) => documents.linted(uri)?.convert(position, target) ?? null,
    lintSelection: (params) => lintSelected(documents, params),
    checkSchema({ text, firstLine }) {
      const report = checkSchema(text);
      return report.error ?? { markdown: schemaMarkdown(summarizeSchemas(report, firstLine)) };
    },
    matrix: ({ uri, ...query }) => {
      documents.onWorkspaceChange = () => void connection.sendNotification(MATRIX_CHANGED);
      return matrixPage(documents.workspaceFor(uri).workspace.matrix, query);
    },
  };
  return Object.entries(handlers).map(([name, handler]) =>
    connection.onRequest(methodOf(name as keyof Requests), handler as (params: unknown) => unknown),
  );
}
