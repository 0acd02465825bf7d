import { correlationIdOf, differOnlyInIds, logTemplateOf } from '../../capture/log-context';
import type { CapturedValue } from '../../capture/types';

const TEXT_KEY = /^(?:content|text|delta|arguments|partial_json|thinking|reasoning(?:_content)?)$/;
const WINDOW_SIZE = 64;
/** With more logging statements than this, the prefixes probably vary (`[brave-otter]`), so a new one proves nothing. */
const MAX_ORIGINALS = 4;
const MAX_STATEMENTS = 256;

/** The text in an event, which stays the same when a gateway logs it again after reshaping it. */
function textIn({ value, json }: CapturedValue): string {
  let text = '';
  JSON.stringify(value, (key, member) => {
    if (typeof member === 'string' && TEXT_KEY.test(key)) text += member;
    return member;
  });
  return text || json;
}

const idOf = ({ value }: CapturedValue): unknown => value.id ?? value.responseId;

interface SeenEvent {
  captured: CapturedValue;
  statement: string;
  text?: string;
  reloggedBy?: Set<string>;
}

/**
 * Finds events that a second statement of a program logs again. A statement counts as copying only if its first
 * event is a copy, so tokens that really repeat are kept.
 */
export class ReloggedEventFilter {
  private readonly recent: SeenEvent[] = [];
  private readonly isRelogging = new Map<string, boolean>();
  private originals = 0;

  isRelogged(captured: CapturedValue): boolean {
    const statement = logTemplateOf(captured.logContext);
    const isCopying = this.isRelogging.get(statement);
    const isCandidate =
      isCopying === undefined && this.originals <= MAX_ORIGINALS && this.isRelogging.size < MAX_STATEMENTS;
    const original =
      isCopying || isCandidate ? this.originalOf(captured, statement, isCopying ? WINDOW_SIZE : 4) : undefined;
    if (isCandidate) this.isRelogging.set(statement, original !== undefined);
    if (isCandidate && !original) this.originals++;
    if (original) {
      original.reloggedBy = (original.reloggedBy ?? new Set()).add(statement);
      return true;
    }
    if (this.recent.push({ captured, statement }) > 2 * WINDOW_SIZE) this.recent.splice(0, WINDOW_SIZE);
    return false;
  }

  private originalOf(captured: CapturedValue, statement: string, windowSize: number): SeenEvent | undefined {
    const text = textIn(captured);
    const id = idOf(captured);
    return this.recent.slice(-windowSize).find((seen) => {
      if (seen.statement === statement || seen.reloggedBy?.has(statement)) return false;
      if (differOnlyInIds(seen.captured.logContext, captured.logContext)) return false;
      seen.text ??= textIn(seen.captured);
      if (seen.text !== text || id !== idOf(seen.captured)) return false;
      // An opening event with neither an id nor text is the same in every stream.
      if (windowSize < WINDOW_SIZE && text === captured.json && !text.includes('"id"') && id === undefined)
        return false;
      // Without an id, the same words may well be another response's.
      return (
        id !== undefined ||
        (seen.captured.json === captured.json &&
          correlationIdOf(seen.captured.logContext) === correlationIdOf(captured.logContext))
      );
    });
  }
}
