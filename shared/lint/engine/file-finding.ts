import type { Finding, Fix } from '../../base/finding';
import type { Intent } from '../../calls/resolved-call';
import type { Lines } from '../../syntax/lines';
import type { Span } from '../../syntax/tree';
import type { SplicedFix } from '../fixes/to-edits';

/** A finding whose fixes are worked out only when someone asks for them. */
export interface Diagnosis extends Omit<Finding, 'fixes'> {
  span: Span;
  fixes(): SplicedFix[];
  hasSafeFix?: boolean;
  intent?: Intent;
}

export function findingOf({ code, severity, message, range, pointer, fixes }: Diagnosis, lines: Lines): Finding {
  const toFix = ({ title, splices, safe }: SplicedFix): Fix => ({
    title,
    edits: splices.map((splice) => lines.editOf(splice)),
    ...(safe && { safe }),
  });
  const all = fixes().map(toFix);
  return {
    code,
    severity,
    message,
    range,
    ...(pointer !== undefined && { pointer }),
    ...(all.length > 0 && { fixes: all }),
  };
}
