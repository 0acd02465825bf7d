import { correlationIdOf, differOnlyInIds, logTemplateOf, timeOf } from '../../../capture/log-context';
import type { CapturedValue } from '../../../capture/types';
import type { ResponseBuilder } from '../../accumulate/response-builder';
import { textIn } from './evidence';

const WINDOW_SIZE = 4;

/** Whether two lines come from two statements of one program, and not from one statement in two calls. */
export const areTwoStatements = (logContext: string, other: string): boolean =>
  logTemplateOf(logContext) !== logTemplateOf(other) && !differOnlyInIds(logContext, other);

/** Whether two lines are one line that two handlers wrote. */
export const isSameLine = (logContext: string, other: string): boolean =>
  logContext === other && timeOf(logContext) !== undefined;

/** Finds whole bodies that a log has twice. Equal bodies may well answer two calls, so the log must show otherwise. */
export class ReloggedBodies {
  private readonly recent: { captured: CapturedValue; reply: ResponseBuilder; copies: string[] }[] = [];

  add(captured: CapturedValue, reply: ResponseBuilder): void {
    if (captured.logContext !== '' && this.recent.push({ captured, reply, copies: [] }) > WINDOW_SIZE)
      this.recent.shift();
  }

  /** The reply of which this body is a copy. */
  take(body: CapturedValue, id: string | undefined): ResponseBuilder | undefined {
    const { json, value, logContext } = body;
    if (logContext === '') return undefined;
    const original = this.recent.findLast(({ captured, reply, copies }) => {
      if (id ? id !== reply.state.id : json !== captured.json) return false;
      if (id && json === captured.json && isSameLine(logContext, captured.logContext)) return true;
      if (![captured.logContext, ...copies].every((other) => areTwoStatements(logContext, other))) return false;
      if (!id) return correlationIdOf(logContext) === correlationIdOf(captured.logContext);
      return (textIn(value) || json) === (textIn(captured.value) || captured.json);
    });
    original?.copies.push(logContext);
    return original?.reply;
  }
}
