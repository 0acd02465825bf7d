import type { Finding, Fix } from '../../base/finding';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { Lines } from '../../syntax/lines';
import type { Span } from '../../syntax/tree';
import type { OffsetFix } from '../fixes/to-edits';

/** A problem at its place in a file. Its fixes are computed only on request. */
export interface FileFinding extends Omit<Finding, 'fixes'> {
  span: Span;
  fixes(): Iterable<OffsetFix>;
  hasSafeFix?: boolean;
  call?: ResolvedCall;
}

export function findingOf({ code, severity, message, range, pointer, fixes }: FileFinding, lines: Lines): Finding {
  const toFix = ({ title, edits, safe }: OffsetFix): Fix => ({
    title,
    edits: edits.map((edit) => lines.editOf(edit)),
    ...(safe && { safe }),
  });
  const all = [...fixes()].map(toFix);
  return {
    code,
    severity,
    message,
    range,
    ...(pointer !== undefined && { pointer }),
    ...(all.length > 0 && { fixes: all }),
  };
}
