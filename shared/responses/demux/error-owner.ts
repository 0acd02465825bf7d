import { statusIn } from '../../capture/http';
import { timeOf } from '../../capture/log-context';
import type { CapturedValue } from '../../capture/types';
import type { ResponseBuilder } from '../accumulate/response-builder';
import type { ProviderError } from '../errors/provider-errors';
import { isSameLine } from './copies/relogged-bodies';
import type { PendingHttp } from './pending-http';

/** An error, and what the log shows around it. */
export interface LoggedError {
  error: ProviderError;
  logContext: string;
  /** Unset for the message of an exception. */
  captured: CapturedValue | undefined;
  /** The call that waits for a response under the same ids. */
  http: PendingHttp | undefined;
}

/** What the log shows between a reply and an error. */
export interface Surroundings {
  /** A request came after the reply began. */
  hasLaterRequest: boolean;
  /** A request, however early, has no response yet. */
  hasWaitingRequest: boolean;
  hasLaterReply: boolean;
}

/** An SDK may add details in brackets to the provider's message. */
const isSameMessage = (a: string, b: string): boolean => a === b || b.startsWith(`${a} (`) || a.startsWith(`${b} (`);

/** A second handler repeats an error, and a Python traceback does so once for each exception that it caused. */
export function repeatsErrorOf({ state }: ResponseBuilder, { error, logContext, http }: LoggedError): boolean {
  const earlier = state.reportedFailure?.error.message;
  if (!earlier || http?.head || !isSameMessage(earlier, error.message)) return false;
  if (timeOf(logContext) !== undefined) return !http?.isSent && isSameLine(logContext, state.logContext);
  return state.isFromException || /Error|Exception/.test(logContext);
}

/** Whether an error is part of a reply's stream, and not the response to another call. */
export function isErrorOf(reply: ResponseBuilder, logged: LoggedError, around: Surroundings): boolean {
  const { state, isFinished } = reply;
  const { captured, http } = logged;
  if (reply.isBody || state.reportedFailure || hasCallOfItsOwn(logged, state.id)) return false;
  // Where a body is a chunk too, only `data:` shows that an error after the end is still part of the stream.
  if (isFinished && (around.hasLaterReply || (reply.protocol?.bodiesAreChunks && !state.isStreamed))) return false;
  const looksLikeItsEvents = !isFinished && (captured?.isStreamed ?? state.isStreamed) === state.isStreamed;
  if (around.hasLaterRequest) return looksLikeItsEvents && http?.isOverlapping === true;
  return looksLikeItsEvents || !around.hasWaitingRequest || (!state.isClosed && captured?.isStreamed === true);
}

function hasCallOfItsOwn({ error, logContext, captured, http }: LoggedError, replyId: string | null): boolean {
  const status = statusIn(logContext) ?? (captured ? 0 : (error.status ?? 0));
  if (status >= 400 || http?.head) return true;
  if (!captured || captured.isStreamed) return false;
  const { id, key, custom_id } = captured.value;
  return (id ?? key ?? custom_id ?? replyId) !== replyId || /\bcustom_id=/.test(logContext);
}
