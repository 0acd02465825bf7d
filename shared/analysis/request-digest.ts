import type { Finding } from '../base/finding';
import { defineMessages, render } from '../base/message';
import { rangeInValue } from '../capture/lines';
import type { CapturedValue } from '../capture/types';
import type { ResolvedWorkspace } from '../config/workspace';
import type { Exchange } from '../exchanges/exchange';
import { distinctBy, identityOfMessages } from '../responses/diagnostics/diagnosis';
import { type RequestFault, reportOnRequest } from './captured-request';

const messages = defineMessages('request', {
  heading: 'In the request:',
  succeeded: 'The request succeeded anyway.',
});

/** All that is kept of a request body. */
export interface RequestDigest {
  model?: string | undefined;
  disablesThinking: boolean;
  faults: (Omit<RequestFault, 'span'> & Pick<Finding, 'range'>)[];
}

export function digestRequest(
  body: CapturedValue,
  url: string | undefined,
  workspace: ResolvedWorkspace,
): RequestDigest {
  // In `messages: [ [Object] ]`, the fields that the printer left out would be reported as missing.
  const isComplete = body.cutAt === undefined && !body.collapsed && !body.repairs?.includes('elided');
  const report = isComplete ? reportOnRequest(body.json, url, workspace) : undefined;
  const faults = distinctBy(report?.faults ?? [], ({ message }) => identityOfMessages(message));
  return {
    model: report?.call.site.model?.value,
    disablesThinking: report?.asksNoThinking ?? false,
    faults: faults.map(({ span, ...fault }) => ({ ...fault, range: rangeInValue(body, span.start, span.end) })),
  };
}

/** The request's lint findings. One that predicts a rejection is only info if the request succeeded. */
export function requestFindings({ request, response }: Exchange<RequestDigest>): Finding[] {
  return (request?.digest?.faults ?? []).map(({ rule, severity, message, pointer, range, foreseesRefusal }) => {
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
