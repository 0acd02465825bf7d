// Lints a request that was found in a capture.

import type { Severity } from '../base/finding';
import type { Message } from '../base/message';
import type { CallSite } from '../calls/call-site';
import { readAsOtherDialect } from '../calls/other-dialects';
import type { Outcome } from '../calls/outcome';
import { ResolvedCall } from '../calls/resolved-call';
import type { Matrix } from '../catalog/matrix';
import type { ResolvedWorkspace } from '../config/workspace';
import { requestBody } from '../extract/http/request-body';
import { callSitesIn } from '../extract/walk-tree';
import { check } from '../lint/engine/check';
import { isWarningOrError } from '../lint/engine/severity';
import { rule as retiredModel } from '../lint/rules/retired-model';
import { parseJsonTree } from '../syntax/languages/json';
import { LimitError } from '../syntax/limit-error';
import type { Span, Tree } from '../syntax/tree';
import { type RefusalPlace, refusalPlacesIn } from './refusal-places';

const REFUSALS: readonly Outcome[] = ['refused', 'possibly-refused'];

/** The request in a tree that holds just one. */
export function capturedCallSites(tree: Tree, url: string | undefined, matrix: Matrix): CallSite[] {
  return callSitesIn(tree, { filename: '', matrix, url: url === undefined ? undefined : { value: url } }, [
    requestBody,
  ]);
}

export interface RequestFault {
  rule: string;
  severity: Severity;
  message: (Message | undefined)[];
  pointer: string;
  span: Span;
  /** It predicts that the call is rejected, which a successful response disproves. */
  foreseesRefusal: boolean;
  /** The vendor's error message for it. */
  wording?: RegExp;
}

export interface RequestReport {
  call: ResolvedCall;
  asksNoThinking: boolean;
  faults: RequestFault[];
  /** Only for a request that failed. */
  refusalPlaces: RefusalPlace[];
}

function asksNoThinking({ settings, matrix, site, thinks }: ResolvedCall): boolean {
  // Another vendor's switch counts too: DeepSeek ignores `enable_thinking: false`, and the user wants to know.
  const ignoredModes = settings.unknownKeys.map(
    ({ at }) => readAsOtherDialect(matrix, at.pathFrom(site.root), at)?.requested.mode,
  );
  const mode = settings.fields.get('mode')?.value ?? ignoredModes.find(Boolean);
  return mode === 'disabled' || (thinks === false && settings.fields.has('effort'));
}

/** Checks a request. One past a limit is skipped, as the capture is there for its responses. */
export function reportOnRequest(
  json: string,
  url: string | undefined,
  workspace: ResolvedWorkspace,
  hasFailed: boolean,
): RequestReport | undefined {
  const { matrix, severities } = workspace;
  try {
    const [site] = capturedCallSites(parseJsonTree(json), url, matrix);
    if (!site) return undefined;
    const call = new ResolvedCall(site, matrix);
    const faults = check(call, severities)
      .filter((problem) => isWarningOrError(problem) || (hasFailed && problem.wording))
      .map(({ code, severity, outcome, message, at, hasCaveat, wording }): RequestFault => {
        const foreseesRefusal = REFUSALS.includes(outcome) || hasCaveat || code === retiredModel.code;
        return {
          rule: code,
          severity,
          message,
          pointer: at.pointer,
          span: at.span,
          foreseesRefusal,
          wording,
        };
      });
    return {
      call,
      asksNoThinking: asksNoThinking(call),
      faults,
      refusalPlaces: hasFailed ? refusalPlacesIn(call) : [],
    };
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}
