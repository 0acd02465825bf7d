import { requestWithoutCredentials } from '../base/credentials';
import type { Finding } from '../base/finding';
import { defineMessages, render } from '../base/message';
import { rangeInValue } from '../capture/lines';
import type { CapturedValue } from '../capture/types';
import type { ResolvedWorkspace } from '../config/workspace';
import type { Exchange } from '../exchanges/exchange';
import { isWarningOrError } from '../lint/engine/severity';
import type { RequestInfo } from '../protocols/normalized-response';
import { distinctBy, identityOfMessages } from '../responses/diagnostics/diagnosis';
import type { ParsedResponse } from '../responses/result';
import type { Span } from '../syntax/tree';
import { type RequestFault, reportOnRequest } from './captured-request';
import { type Prompt, promptOf } from './conversation/prompt';
import { type Expectations, expectationsOf } from './expectations';
import type { NormalizeOptions } from './options';
import type { RefusalPlace } from './refusal-places';
import { RequestView } from './request-view';

const messages = defineMessages('request', {
  heading: 'In the request:',
  succeeded: 'The request succeeded anyway.',
});

type Placed<T> = Omit<T, 'span'> & Pick<Finding, 'range'>;

/** All that is kept of a request body. */
export interface RequestDigest {
  model?: string | undefined;
  /** Both are unset for a request that could not be read whole. */
  prompt?: Prompt | undefined;
  expected?: Expectations | undefined;
  /** Only if the caller asked for it. */
  body?: string | undefined;
  disablesThinking: boolean;
  /** The rules ran on it. */
  isChecked: boolean;
  faults: Placed<RequestFault>[];
  refusalPlaces: Placed<RefusalPlace>[];
}

export type AnsweredExchange = Exchange<RequestDigest> & { response: ParsedResponse };

export const isAnswered = (exchange: Exchange<RequestDigest>): exchange is AnsweredExchange =>
  exchange.response !== undefined;

const distinctFaults = <T extends Pick<RequestFault, 'message'>>(faults: T[]): T[] =>
  distinctBy(faults, ({ message }) => identityOfMessages(message));

export function digestRequest(
  body: CapturedValue,
  url: string | undefined,
  workspace: ResolvedWorkspace,
  hasFailed: boolean,
  requests?: NormalizeOptions['requests'],
): RequestDigest {
  const keep = requests === true ? requestWithoutCredentials : requests;
  // In `messages: [ [Object] ]`, the fields that the printer left out would be reported as missing.
  const isComplete = body.cutAt === undefined && !body.collapsed && !body.repairs?.includes('elided');
  const report = isComplete ? reportOnRequest(body.json, url, workspace, hasFailed) : undefined;
  const all = report?.faults ?? [];
  const placed = <T extends { span: Span }>({ span, ...rest }: T): Placed<T> => ({
    ...rest,
    range: rangeInValue(body, span.start, span.end),
  });
  const view = report && new RequestView(report.call, body);
  return {
    prompt: view && promptOf(view),
    expected: view && expectationsOf(view),
    body: keep ? keep(body.json.slice(0, body.cutAt)) : undefined,
    model: report?.call.site.model?.value,
    disablesThinking: report?.asksNoThinking ?? false,
    isChecked: report !== undefined,
    // An error may be about any one of several faults that read the same.
    faults: (hasFailed ? all : distinctFaults(all)).map(placed),
    refusalPlaces: report?.refusalPlaces.map(placed) ?? [],
  };
}

export function requestInfoOf({ request, call }: AnsweredExchange): RequestInfo | undefined {
  const { range, digest } = request ?? {};
  const id = call?.requestId;
  return range || id
    ? { ...(range && { range }), ...(id && { id }), ...(digest?.body && { body: digest.body }) }
    : undefined;
}

/**
 * The request's lint findings. The one that the provider's error confirms comes first, as an error. One that predicts
 * a rejection is only info if the request succeeded.
 */
export function requestFindings(
  { request, response }: Exchange<RequestDigest>,
  confirmed?: Placed<RequestFault>,
): Finding[] {
  const first = confirmed ? [{ ...confirmed, severity: 'error' as const }] : [];
  const faults = distinctFaults([...first, ...(request?.digest?.faults.filter(isWarningOrError) ?? [])]);
  return faults.map(({ rule, severity, message, pointer, range, foreseesRefusal }) => {
    const isDisproved = foreseesRefusal && response !== undefined && !response.providerError;
    return {
      code: rule,
      rule,
      severity: isDisproved ? 'info' : severity,
      pointer,
      message: render(messages.heading(), ...message, isDisproved ? messages.succeeded() : undefined),
      range,
    };
  });
}
