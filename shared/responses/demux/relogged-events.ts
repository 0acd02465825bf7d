import { correlationIdOf, differOnlyInIds, logTemplateOf } from '../../capture/log-context';
import type { Frame } from '../../capture/types';

const TEXT_KEY = /^(?:content|text|delta|arguments|partial_json|thinking|reasoning(?:_content)?)$/;
const MEMORY = 64;
/** More statements than this that log events of their own show labels that vary, and so prove nothing. */
const MAX_ORIGINALS = 4;
const MAX_STATEMENTS = 256;

/** The text in an event, which stays the same when a gateway logs it again after reshaping it. */
function gistOf({ value, json }: Frame): string {
  let gist = '';
  JSON.stringify(value, (key, member) => {
    if (typeof member === 'string' && TEXT_KEY.test(key)) gist += member;
    return member;
  });
  return gist || json;
}

const idOf = ({ value }: Frame): unknown => value.id ?? value.responseId;

interface SeenEvent {
  frame: Frame;
  statement: string;
  gist?: string;
  echoedBy?: Set<string>;
}

/**
 * Finds events that a second statement of a program logs again. A statement counts as an echo only if the first
 * thing that it logs is one, so tokens that truly repeat are safe.
 */
export class ReloggedEventFilter {
  private readonly recent: SeenEvent[] = [];
  private readonly isEchoing = new Map<string, boolean>();
  private originals = 0;

  isRelogged(frame: Frame): boolean {
    const statement = logTemplateOf(frame.label);
    const verdict = this.isEchoing.get(statement);
    const isCandidate =
      verdict === undefined && this.originals <= MAX_ORIGINALS && this.isEchoing.size < MAX_STATEMENTS;
    const original = verdict || isCandidate ? this.originalOf(frame, statement, verdict ? MEMORY : 4) : undefined;
    if (isCandidate) this.isEchoing.set(statement, original !== undefined);
    if (isCandidate && !original) this.originals++;
    if (original) {
      original.echoedBy = (original.echoedBy ?? new Set()).add(statement);
      return true;
    }
    if (this.recent.push({ frame, statement }) > 2 * MEMORY) this.recent.splice(0, MEMORY);
    return false;
  }

  private originalOf(frame: Frame, statement: string, reach: number): SeenEvent | undefined {
    const gist = gistOf(frame);
    const id = idOf(frame);
    return this.recent.slice(-reach).find((heard) => {
      if (heard.statement === statement || heard.echoedBy?.has(statement)) return false;
      if (differOnlyInIds(heard.frame.label, frame.label)) return false;
      heard.gist ??= gistOf(heard.frame);
      if (heard.gist !== gist || id !== idOf(heard.frame)) return false;
      // An opening event with neither an id nor text is the same in every stream.
      if (reach < MEMORY && gist === frame.json && !gist.includes('"id"') && id === undefined) return false;
      // Without an id, the same words may well be another response's.
      return (
        id !== undefined ||
        (heard.frame.json === frame.json && correlationIdOf(heard.frame.label) === correlationIdOf(frame.label))
      );
    });
  }
}
