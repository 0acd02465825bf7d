// Requests that stand in a capture, beside their responses.

import type { Severity } from '../base/finding';
import type { Fields } from '../base/json';
import type { Subject } from '../calls/call-site';
import { readAsForeign } from '../calls/other-dialects';
import { Intent } from '../calls/resolved-call';
import type { Matrix } from '../catalog/matrix';
import type { Refusal } from '../catalog/types';
import type { Workspace } from '../config/resolved-config';
import { subjectsIn } from '../extract/discover';
import { DEBUG_LOG, requestBody } from '../extract/http/request-body';
import { parseJson } from '../syntax/languages/json';
import { LimitError, type Span, type Tree } from '../syntax/tree';
import { check, isLoud } from './engine/check';
import { rule as retiredModel } from './rules/retired-model';

/** The conversation of a request, or nothing if the value is none. */
export function conversationOf(value: Fields): unknown {
  const body = (value[DEBUG_LOG.body] ?? value) as Fields;
  const turns = [body.messages, body.contents].find(Array.isArray);
  return turns ?? (typeof body.model === 'string' ? (body.input ?? body.prompt) : undefined);
}

export const isRequest = (value: Fields): boolean => conversationOf(value) !== undefined;

/** The request in a tree that holds just one. */
export function capturedSubjects(tree: Tree, url: string | undefined, matrix: Matrix): Subject[] {
  return subjectsIn(tree, { filename: '', matrix, url: url === undefined ? undefined : { value: url } }, [requestBody]);
}

export interface RequestFault {
  rule: string;
  severity: Severity;
  message: string;
  pointer: string;
  span: Span;
  /** It says that the call fails, which a reply disproves. */
  foreseesRefusal: boolean;
}

export interface RequestReport {
  asksNoThinking: boolean;
  faults: RequestFault[];
}

function asksNoThinking({ reading, matrix, subject, thinks }: Intent): boolean {
  // In any vendor's spelling, as a switch that is ignored is the very thing to tell.
  const strayModes = reading.strays.map(({ at }) => readAsForeign(matrix, at.pathFrom(subject.root), at)?.wishes.mode);
  const mode = reading.fields.get('mode')?.value ?? strayModes.find(Boolean);
  return mode === 'disabled' || (thinks === false && reading.fields.has('effort'));
}

/** Checks a request. One past a limit is skipped, as the capture is there for its responses. */
export function reportOnRequest(
  json: string,
  url: string | undefined,
  workspace: Workspace,
): RequestReport | undefined {
  const { matrix, severities } = workspace;
  try {
    const [subject] = capturedSubjects(parseJson(json), url, matrix);
    if (!subject) return undefined;
    const intent = new Intent(subject, matrix);
    const faults = check(intent).flatMap((verdict): RequestFault[] => {
      const { code, message, at, isDoubtful } = verdict;
      const severity = severities.get(code) ?? verdict.severity;
      if (severity === 'off' || !isLoud({ severity })) return [];
      const foreseesRefusal = verdict.severity === 'error' || isDoubtful || code === retiredModel.code;
      return [{ rule: code, severity, message, pointer: at.pointer, span: at.span, foreseesRefusal }];
    });
    return { asksNoThinking: asksNoThinking(intent), faults };
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

/** The rule that foresees a vendor's error message, if there is one. */
export function refusalFor(message: string, { dialects }: Matrix): Refusal | undefined {
  const start = message.slice(0, 2000);
  return dialects.flatMap(({ refusals }) => refusals ?? []).find((refusal) => refusal.message.test(start));
}
