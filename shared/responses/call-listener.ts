import type { CorrelationIds } from '../capture/correlation';
import type { CapturedValue } from '../capture/types';
import type { ResponseBuilder } from './accumulate/response-builder';

export interface NewResponse {
  reply: ResponseBuilder;
  ids: CorrelationIds;
  logContext: string;
  /** An earlier response that may be the same call: an opening chunk without output, or a collapsed printout. */
  predecessor: ResponseBuilder | undefined;
  /** It is only a failing status line. Its error body may still follow as another response. */
  isStatusOnly: boolean;
}

/** Is told of requests and responses in the order of the input, so that it can pair them. */
export interface CallListener {
  url(url: string, logContext: string): void;
  requestBody(body: CapturedValue): void;
  response(response: NewResponse): void;
  /** A connection failed while no response was being read. */
  connectionFailure(ids: CorrelationIds): void;
  beginEntry(): void;
  endEntry(isOneCall: boolean): void;
  /** How many requests a response with these ids could answer. */
  countInFlight(ids: CorrelationIds): number;
}
