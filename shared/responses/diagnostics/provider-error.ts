import { defineMessages, type Message } from '../../base/message';
import type { Failure } from '../errors/provider-errors';
import type { Diagnosis } from './diagnosis';

const messages = defineMessages('providerError', {
  plain: 'The provider returned the error "{message}".',
  withCodes: 'The provider returned the error "{message}" ({codes}).',
  checkBalance: "Check the account's balance and quota.",
  checkKey: 'Check the API key and its permissions.',
  slowDown: 'Wait, and retry more slowly.',
  retryLater: "The problem is on the provider's side. Retry later.",
  correctRequest: 'Correct the request before retrying.',
});

const DETAILS = defineMessages('providerError.detail', {
  parameter: 'It concerns the parameter `{value}`.',
  upstreamProvider: 'The upstream provider is {value}.',
  upstreamError: 'The upstream error is "{value}".',
  generation: 'The model wrote "{value}".',
  reason: 'The reason is "{value}".',
  retryDelay: 'The provider asks you to retry after {value}.',
  finishReason: 'Only the finish reason "{value}" reports it.',
});

/** Matched in order against "status type code", such as `429 rate_limit_error undefined`. */
const ADVICE: [RegExp, () => Message][] = [
  [/^402|quota|balance|billing/i, messages.checkBalance],
  [/^40[13]|auth|permission|api_key/i, messages.checkKey],
  [/^429|rate_?limit|throttl|exhausted/i, messages.slowDown],
  [/^(?:5|408)|overloaded|server|unavailable|api_error/i, messages.retryLater],
  [/^4|invalid|validation|not_found/i, messages.correctRequest],
];

export function providerErrorDiagnosis({ error, range }: Failure, status: number | undefined): Diagnosis {
  const { type, code, details = [] } = error;
  const message = error.message.trim();
  const codes = [...new Set([status && `HTTP ${status}`, type, code !== status && code].filter(Boolean))].join(', ');
  const advice = ADVICE.find(([pattern]) => pattern.test(`${status} ${type} ${code}`))?.[1];
  return {
    code: 'provider-error',
    cause: codes ? messages.withCodes({ message, codes }) : messages.plain({ message }),
    details: details.map(({ kind, value }) => DETAILS[kind]({ value })),
    remedy: advice && [advice()],
    range,
  };
}
