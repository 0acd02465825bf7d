import type { CallSite } from '../calls/call-site';
import type { ResolvedWorkspace } from '../config/workspace';
import { discoverInFile, type FileOptions } from '../extract/file';
import { inFile } from '../syntax/node-path';
import type { Span } from '../syntax/tree';

export const holds = ({ start, end }: Span, offset: number): boolean => start <= offset && offset <= end;

export function callSitesOf(
  text: string,
  options: FileOptions,
  workspace: ResolvedWorkspace,
  isBeingWritten = false,
): CallSite[] {
  return [...discoverInFile(text, options, workspace, { isBeingWritten })].flatMap(({ sites }) => sites);
}

/** The innermost call at an offset, or the file's only one. */
export function callSiteAt(sites: CallSite[], offset: number): CallSite | undefined {
  const spanOf = ({ root, url }: CallSite): Span => {
    const { start, end } = inFile(root, root.node);
    return { start: Math.min(root.member ? inFile(root, root.keySpan).start : start, url?.span?.start ?? start), end };
  };
  const around = sites.filter((site) => holds(spanOf(site), offset));
  return around.sort((a, b) => spanOf(b).start - spanOf(a).start)[0] ?? (sites.length === 1 ? sites[0] : undefined);
}
