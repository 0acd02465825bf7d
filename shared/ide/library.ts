import type { Finding, Position } from '../base/finding';
import { ResolvedCall } from '../calls/resolved-call';
import { type LintOptions, type MatrixOptions, resolveWorkspace } from '../lint';
import { Lines } from '../syntax/lines';
import { type Completion, completeAt } from './completion/complete';
import { type Conversion, convertCall } from './convert/convert';
import { type ConversionTarget, isConvertible } from './convert/targets';
import { type Hover, hoverAt } from './hover';
import { lintPasted } from './lint-pasted';
import { callSiteAt, callSitesOf } from './locate';
import { type ModelRow, modelRows } from './model-rows';

export type { Completion, Conversion, ConversionTarget, Hover, ModelRow };

/** What may be written at a position: only what the model really has. */
export function complete(text: string, position: Position, options: LintOptions): Completion[] {
  const lines = new Lines(text);
  return completeAt(lines, lines.offsetAt(position), options, resolveWorkspace(options));
}

/** On a model, its capabilities. On an option, the wire field that it becomes. */
export function hover(text: string, position: Position, options: LintOptions): Hover | undefined {
  const [lines, workspace] = [new Lines(text), resolveWorkspace(options)];
  return hoverAt(lines, lines.offsetAt(position), callSitesOf(text, options, workspace), workspace.matrix);
}

/** Rewrites the config or request at a position for another dialect and model. Nothing if there is none. */
export function convert(
  text: string,
  position: Position,
  options: LintOptions & ConversionTarget,
): Conversion | undefined {
  const [lines, workspace] = [new Lines(text), resolveWorkspace(options)];
  const site = callSiteAt(callSitesOf(text, options, workspace).filter(isConvertible), lines.offsetAt(position));
  return site && convertCall(new ResolvedCall(site, workspace.matrix), options, lines);
}

/** The capability matrix, one row for each model on each endpoint. */
export const models = (options: MatrixOptions = {}): ModelRow[] => modelRows(resolveWorkspace(options).matrix);

/** Lints any pasted text that holds requests: a body, a curl command, a log, a Python dict, a HAR file. */
export const lintRequest = (text: string, options: MatrixOptions = {}): Finding[] =>
  lintPasted(text, resolveWorkspace(options)).findings;
