import type { Finding, Position, TextEdit } from '../base/finding';
import type { Conversion, ConversionTarget } from './convert/convert';
import type { MigrationChoice } from './inventory/migration';
import type { ModelPlace } from './inventory/places';
import type { UsedModel } from './inventory/summary';
import type { MigrationTarget } from './inventory/targets';
import type { MatrixPage, MatrixQuery } from './model-search';
import type { SchemaReport } from './schema-check/check-schema';

export type WorkspacePlace = ModelPlace & { uri: string };

export interface At {
  uri: string;
  position: Position;
}

/** What a client may ask the server beyond LSP. Each method's name starts with `llmDialect/`. */
export interface Requests {
  /** After a click on the "Preview request" lens. Gives Markdown. */
  preview: { params: At; result: string | null };
  /** When "Convert to…" starts. Null when there is no call at the position. */
  conversionTargets: { params: At; result: (ConversionTarget & { description: string })[] | null };
  convert: { params: At & ConversionTarget; result: Conversion | null };
  /** "Lint request": the document need not be synced. */
  lintSelection: {
    params: {
      uri: string;
      languageId: string;
      /** The document, or in a large one the lines around the selection. All positions and offsets are within it. */
      text: string;
      /** The document's line at which `text` starts. */
      firstLine: number;
      selection: { start: number; end: number };
    };
    /** `findings` leaves out the `published` ones, which are already the document's diagnostics. */
    result: { calls: number; findings: Finding[]; published: number };
  };
  /** "Check schema against vendors". `firstLine` is the document's line at which `text` starts. */
  checkSchema: {
    params: { text: string; firstLine: number };
    result: { markdown: string } | NonNullable<SchemaReport['error']>;
  };
  /** The models that the editor's folders use, worst first. `changed` names the files that may differ since the last time. */
  inventory: { params: { changed?: string[] }; result: UsedModel<WorkspacePlace>[] };
  migrationTargets: { params: { uri?: string; model: string; dialect: string | null }; result: MigrationTarget[] };
  /** Each edit has the text that it replaces, as a file may change before the user accepts. In a notebook, it has a cell. */
  migration: {
    params: MigrationChoice;
    result: { uri: string; edits: (TextEdit & { oldText: string; cell?: number })[]; notes: string[] }[];
  };
  /** The matrix as it applies to a file, with its workspace's models. */
  matrix: { params: MatrixQuery & { uri?: string }; result: MatrixPage };
}

export const methodOf = (name: keyof Requests): string => `llmDialect/${name}`;

/** The server tells a client that has asked for the matrix that a workspace file has changed. */
export const MATRIX_CHANGED = 'llmDialect/matrixChanged';

export const PREVIEW_COMMAND = 'llmDialect.previewRequest';

export const PROBE_COMMAND = 'llmDialect.testEndpoint';

/** The argument of `PROBE_COMMAND`: a file, and which of its configs, counted from 0. */
export interface ProbeTarget {
  uri: string;
  index: number;
}

/** The client's `initializationOptions`. */
export interface ClientOptions {
  /** It implements `PREVIEW_COMMAND` and `PROBE_COMMAND`, so lenses are worth showing. */
  hasPreview?: boolean;
  /** The languages whose syntax errors it already shows. */
  checksSyntaxOf?: string[];
}
