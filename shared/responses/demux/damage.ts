import { MAX_EVENT_SIZE, MAX_NESTING } from '../../base/limits';
import { defineMessages } from '../../base/message';
import type { CapturedValue, Damage, Repair } from '../../capture/types';
import type { ResponseBuilder } from '../accumulate/response-builder';
import type { DiagnosisCode } from '../diagnostics/codes';
import type { Diagnosis } from '../diagnostics/diagnosis';

const messages = defineMessages('damage', {
  startMissing: 'Its start is missing.',
  tooDeep: 'This value is nested deeper than the limit of {limit} levels and was not read.',
  tooLarge: 'This event is larger than the limit of {limit} MB and was not read.',
  collapsed:
    'The value of `{keys}` was collapsed or shortened when it was printed, as in `[Object]`, so it is missing.',
});

const REPAIR_CODES: Record<Repair, DiagnosisCode> = {
  'typographic-quotes': 'quotes-repaired',
  'joined-lines': 'lines-joined',
  elided: 'data-elided',
};
/** A printer may collapse these, as a result takes nothing from them. */
const UNREAD_KEY = /logprobs|filter|safety|tokens_?details|headers|metrics|\b(?:tools|format|metadata|context)\b/i;

export function damageDiagnosis({ kind, range }: Damage): Diagnosis {
  if (kind === 'too-deep') return { code: 'event-too-deep', cause: messages.tooDeep({ limit: MAX_NESTING }), range };
  if (kind === 'too-large')
    return { code: 'event-too-large', cause: messages.tooLarge({ limit: MAX_EVENT_SIZE / 2 ** 20 }), range };
  return { code: 'event-damaged', details: kind === 'headless' ? [messages.startMissing()] : [], range };
}

export function reportDamage(reply: ResponseBuilder, damage: Damage): void {
  const { range, logContext, partialValue } = damage;
  reply.pass({ kind: 'damaged', data: partialValue?.json.slice(0, partialValue.cutAt) ?? '', range }, logContext);
  reply.report(damageDiagnosis(damage));
}

export function reportRepairs(reply: ResponseBuilder, { repairs = [], collapsed = [] }: CapturedValue): void {
  for (const repair of repairs) reply.report({ code: REPAIR_CODES[repair] });
  const missing = collapsed.filter((key) => !UNREAD_KEY.test(key));
  if (missing.length > 0)
    reply.report({ code: 'data-collapsed', cause: messages.collapsed({ keys: missing.join(', ') }) });
}
