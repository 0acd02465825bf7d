import type { CallDetails, HttpCall } from '../capture/containers/container';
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
  /** It starts with an error. */
  isError: boolean;
}

/** Is told of requests and responses in the order of the input, so that it can pair them. */
export interface CallListener {
  url(url: string, logContext: string): void;
  requestBody(body: CapturedValue): void;
  response(response: NewResponse): void;
  /** No later input changes this response, and the reader has let go of it. */
  settled(reply: ResponseBuilder): void;
  /** A connection failed while no response was being read. */
  connectionFailure(ids: CorrelationIds): void;
  beginEntry(): void;
  endEntry(): void;
  /** How many requests a response with these ids could answer. */
  countInFlight(ids: CorrelationIds): number;
}

/** Is told of the calls that containers find. */
export interface RecordListener {
  readonly wantsOnlyCounts: boolean;
  /** Gets each HTTP call with its bodies, also one that is not to a model. */
  readonly onHttp?: ((call: HttpCall) => void) | undefined;
  recorded(call: CallDetails, replies: readonly ResponseBuilder[], request: CapturedValue | undefined): void;
}

const ignore = (): void => undefined;

/** For the body of a recorded call, which its container has paired. */
export const NO_LISTENER: CallListener & RecordListener = {
  url: ignore,
  requestBody: ignore,
  response: ignore,
  settled: ignore,
  connectionFailure: ignore,
  beginEntry: ignore,
  endEntry: ignore,
  countInFlight: () => 0,
  wantsOnlyCounts: false,
  recorded: ignore,
};
