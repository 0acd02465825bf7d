import { defineMessages, type Message } from '../../base/message';
import { classifyError, type ErrorClass } from '../errors/error-classes';
import type { Failure } from '../errors/provider-errors';
import type { Diagnosis } from './diagnosis';

const messages = defineMessages('providerError', {
  plain: 'The provider returned the error "{message}".',
  withCodes: 'The provider returned the error "{message}" ({codes}).',
});

const ADVICE: Record<ErrorClass, () => Message> = defineMessages('providerError.advice', {
  balance: "Check the account's balance and quota. A retry does not help.",
  quota: 'A quota of your plan is used up. Raise it, or retry after it resets.',
  rate: 'Wait, and retry more slowly.',
  rateTooSmall: 'This one request is larger than your limit per minute. Send fewer tokens, or get a higher limit.',
  context: 'The request does not fit the context window. Shorten the input, or use a model with a larger window.',
  size: 'The request is too large. Send less text or smaller files.',
  key: 'Check the API key, and that it belongs to this provider and region.',
  region: 'The provider does not serve the region that the request came from.',
  access: 'Check that the API key has permission to use this model and API.',
  model: 'Check the model id, and that your account can use the model.',
  filter: 'A content filter rejected the input or the output. Reword the prompt.',
  generation: "The provider rejected the model's own output. Retry, or simplify the tools or the schema.",
  busy: "The problem is on the provider's side. Retry later.",
  request: 'Correct the request before retrying.',
});

const DETAILS = defineMessages('providerError.detail', {
  parameter: 'It concerns the parameter `{value}`.',
  upstreamProvider: 'The upstream provider is {value}.',
  upstreamError: 'The upstream error is "{value}".',
  generation: 'The model wrote "{value}".',
  reason: 'The reason is "{value}".',
  quota: 'The quota is `{value}`.',
  retryDelay: 'The provider asks you to retry after {value}.',
  finishReason: 'Only the finish reason "{value}" reports it.',
});

export function providerErrorDiagnosis(
  { error, range }: Failure,
  status: number | undefined,
  retryAfter: string | undefined,
): Diagnosis {
  const { type, code } = error;
  const message = error.message.trim();
  const codes = [...new Set([status && `HTTP ${status}`, type, code !== status && code].filter(Boolean))].join(', ');
  const details = [...(error.details ?? [])];
  if (retryAfter && !details.some(({ kind }) => kind === 'retryDelay'))
    details.push({ kind: 'retryDelay', value: retryAfter });
  const errorClass = classifyError(error, status);
  return {
    code: 'provider-error',
    cause: codes ? messages.withCodes({ message, codes }) : messages.plain({ message }),
    details: details.map(({ kind, value }) => DETAILS[kind]({ value })),
    remedy: errorClass && [ADVICE[errorClass]()],
    range,
  };
}
