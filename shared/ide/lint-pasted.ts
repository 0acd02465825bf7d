import { capturedCallSites } from '../analysis/captured-request';
import type { Finding } from '../base/finding';
import { MAX_DOCUMENT_SIZE } from '../base/limits';
import type { CallSite } from '../calls/call-site';
import { findValues } from '../capture/values';
import type { ResolvedWorkspace } from '../config/workspace';
import { type Discovery, NOTHING_FOUND } from '../extract/discover';
import { discoverInFile, type FileOptions } from '../extract/file';
import { findingOf } from '../lint/engine/file-finding';
import { FileLinter } from '../lint/engine/lint-file';
import { isRequest } from '../protocols/model-calls';
import { Lines } from '../syntax/lines';
import { treeOf } from './pasted-tree';

function pastedCallSites(lines: Lines, { matrix }: ResolvedWorkspace, url: string | undefined): CallSite[] {
  return findValues(lines.text, isRequest).flatMap((found) =>
    capturedCallSites(treeOf(found, lines), found.url ?? url, matrix),
  );
}

export interface PastedResult {
  calls: number;
  findings: Finding[];
}

function resultOf(found: Discovery, lines: Lines, workspace: ResolvedWorkspace, options: FileOptions): PastedResult {
  const findings = new FileLinter(lines, workspace, options).lint(found).map((finding) => findingOf(finding, lines));
  return { calls: found.sites.length, findings };
}

/** Lints a body, a curl command, an SDK call, a config, or requests in any form that a response can be pasted in. */
export function lintPasted(text: string, workspace: ResolvedWorkspace, url?: string): PastedResult {
  const lines = new Lines(text);
  const options = { filename: '', url };
  const [written = NOTHING_FOUND] = discoverInFile(text, options, workspace);
  const isWellFormed = written.sites.length > 0 && written.sites.every(({ root }) => !root.tree.fault);
  // A body that only fails as JSON may be Python or a part of a log, but a broken command is just broken.
  const isSettled = isWellFormed || written.faults.some(({ request }) => request);
  const pasted = isSettled || text.length > MAX_DOCUMENT_SIZE ? [] : pastedCallSites(lines, workspace, url);
  return resultOf(pasted.length > 0 ? { ...NOTHING_FOUND, sites: pasted } : written, lines, workspace, options);
}
