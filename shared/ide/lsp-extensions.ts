import type { Finding, Position } from '../base/finding';
import type { Conversion, ConversionTarget } from './convert/convert';
import type { ModelRow } from './model-rows';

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
  /** "Lint request": the text need not be of a synced document. Positions are within `text`. */
  lintSelection: { params: { uri: string; text: string }; result: { calls: number; findings: Finding[] } };
  /** The matrix as it applies to a file, with its workspace's models. */
  matrix: { params: { uri?: string }; result: ModelRow[] };
}

export const methodOf = (name: keyof Requests): string => `llmDialect/${name}`;

export const PREVIEW_COMMAND = 'llmDialect.previewRequest';

/** The client's `initializationOptions`. */
export interface ClientOptions {
  /** It implements `PREVIEW_COMMAND`, so lenses are worth showing. */
  hasPreview?: boolean;
  /** The languages whose syntax errors it already shows. */
  checksSyntaxOf?: string[];
}
