// The library's functions for what happens before the call.

import type { Finding, Position } from '../base/finding';
import { defineMessages, render } from '../base/message';
import type { FileOptions } from '../extract/file';
import { configCallSite } from '../extract/provider-config';
import { type BuiltRequest, build, type ProviderConfig } from '../lint/build-request';
import { type MatrixOptions, resolveWorkspace } from '../lint/workspace-options';
import { parseJsonTree } from '../syntax/languages/json';
import { Lines } from '../syntax/lines';
import { rootsOf } from '../syntax/node-path';
import type { Completion } from './completion/complete';
import type { Conversion } from './convert/convert';
import type { ConversionTarget } from './convert/targets';
import type { Hover } from './hover';
import { lintPasted } from './lint-pasted';
import { LintedDocument } from './linted-document';
import { type ModelRow, modelRows } from './model-rows';

const messages = defineMessages('library', {
  notAnObject: '`buildRequest` requires a provider config, which is an object.',
});

export type { Completion, Conversion, ConversionTarget, Hover, ModelRow };

export interface LintOptions extends FileOptions, MatrixOptions {}

const open = (text: string, options: LintOptions): LintedDocument =>
  new LintedDocument(text, options, resolveWorkspace(options));

const isIgnored = (options: LintOptions): boolean => resolveWorkspace(options).ignores(options.filename);

/** Checks the provider configs, requests and SDK calls in a file. An unrelated file gives no findings. */
export function lint(text: string, options: LintOptions): Finding[] {
  const document = open(text, options);
  return isIgnored(options) ? [] : document.findings.map((finding) => document.withFixes(finding));
}

/** The text with every safe fix applied. */
export const fixAll = (text: string, options: LintOptions): string =>
  isIgnored(options) ? text : open(text, options).fixedText();

/** Lints any pasted text that holds requests: a body, a curl command, a log, a Python dict, a HAR file. */
export const lintRequest = (text: string, options: MatrixOptions = {}): Finding[] =>
  lintPasted(text, resolveWorkspace(options)).findings;

/** What may be written at a position: only what the model supports. */
export const complete = (text: string, position: Position, options: LintOptions): Completion[] =>
  open(text, options).complete(position);

/** On a model, its capabilities. On an option, the wire field that it becomes. */
export const hover = (text: string, position: Position, options: LintOptions): Hover | undefined =>
  open(text, options).hover(position);

/** Rewrites the config or request at a position for another dialect and model. Undefined if there is none. */
export const convert = (
  text: string,
  position: Position,
  options: LintOptions & ConversionTarget,
): Conversion | undefined => open(text, options).convert(position, options);

/** The capability matrix, one row for each model on each endpoint. */
export const models = (options: MatrixOptions = {}): ModelRow[] => modelRows(resolveWorkspace(options).matrix);

/** Maps a provider config to the vendor's fields. Ranges point into the config as JSON, indented by two spaces. */
export function buildRequest(config: ProviderConfig, options: MatrixOptions = {}): BuiltRequest {
  const lines = new Lines(JSON.stringify(config, null, 2) ?? '');
  const [root] = rootsOf(parseJsonTree(lines.text));
  if (!root?.isObject) throw new TypeError(render(messages.notAnObject()));
  const { body, findings } = build(configCallSite(root, true), lines, resolveWorkspace(options));
  return { body, findings };
}
