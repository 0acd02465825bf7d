// What the request in a capture tells of its response.

import { reportOnRequest } from '../analysis/captured-request';
import type { Finding } from '../base/finding';
import { rangeInFrame } from '../capture/lines';
import type { ResolvedWorkspace } from '../config/workspace';
import type { CapturedRequest } from './demux/exchange';

/** All that is kept of a request, which may be far larger than its response. */
export interface CheckedRequest {
  dialect: string | undefined;
  asksNoThinking: boolean;
  findings: (Finding & { foreseesRefusal: boolean })[];
}

export function checkRequest(
  { url, frame, isOneOfSeveral }: CapturedRequest,
  workspace: ResolvedWorkspace,
): CheckedRequest {
  const dialect = url === undefined ? undefined : workspace.matrix.dialectAt(url)?.id;
  // What a printer left out would be taken for missing.
  const isWhole = frame && frame.cutAt === undefined && !frame.collapsed && !frame.repairs?.includes('elided');
  const report = isWhole ? reportOnRequest(frame.json, url, workspace) : undefined;
  if (!frame || !report) return { dialect, asksNoThinking: false, findings: [] };
  return {
    dialect,
    asksNoThinking: report.asksNoThinking && !isOneOfSeveral,
    findings: report.faults.map(({ rule, span, message, ...fault }) => ({
      code: rule,
      rule,
      ...fault,
      message: `In the request: ${message}`,
      range: rangeInFrame(frame, span.start, span.end),
    })),
  };
}

export function requestFindings(request: CheckedRequest | undefined, wasServed: boolean): Finding[] {
  return (request?.findings ?? []).map(({ foreseesRefusal, ...finding }) =>
    wasServed && foreseesRefusal
      ? { ...finding, severity: 'info', message: `${finding.message} This call was served all the same.` }
      : finding,
  );
}
