import type { Subject } from '../calls/call-site';
import type { Workspace } from '../config/resolved-config';
import { discoverInFile, type FileOptions } from '../extract/file';
import type { Place } from '../syntax/node-path';
import type { Span } from '../syntax/tree';

export const holds = ({ start, end }: Span, offset: number): boolean => start <= offset && offset <= end;

/** Where a span of a place's own text stands in the file. */
export const inFile = ({ tree }: Place, span: Span): Span => tree.origin?.locate(span) ?? span;

export function subjectsOf(
  text: string,
  options: FileOptions,
  workspace: Workspace,
  isBeingWritten = false,
): Subject[] {
  return discoverInFile(text, options, workspace, { isBeingWritten }).subjects;
}

/** The innermost call at an offset, or the file's only one. */
export function subjectAt(subjects: Subject[], offset: number): Subject | undefined {
  const spanOf = ({ root, url }: Subject): Span => {
    const { start, end } = inFile(root, root.node);
    return { start: Math.min(root.member ? inFile(root, root.keySpan).start : start, url?.span?.start ?? start), end };
  };
  const around = subjects.filter((subject) => holds(spanOf(subject), offset));
  return (
    around.sort((a, b) => spanOf(b).start - spanOf(a).start)[0] ?? (subjects.length === 1 ? subjects[0] : undefined)
  );
}
