import type { Range } from '../../base/finding';
import { type Fields, fieldsOf, isFields, listOf, numberOf, parseJson, textOf } from '../../base/json';
import { retryAfterAmong } from '../../capture/retry-after';

export interface ErrorDetail {
  kind:
    | 'parameter'
    | 'upstreamProvider'
    | 'upstreamError'
    | 'generation'
    | 'reason'
    | 'quota'
    | 'retryDelay'
    | 'finishReason';
  value: string;
}

export interface ProviderError {
  message: string;
  type?: string | undefined;
  code?: string | number | undefined;
  status?: number | undefined;
  /** Whatever else the provider said that helps. */
  details?: ErrorDetail[] | undefined;
}

export interface Failure {
  error: ProviderError;
  range: Range;
}

/** `bare`: it has only a message, as any line of a log may, and is an error only where it is a whole body. */
export type ErrorMatch = { error: ProviderError; isBare: boolean };

const MESSAGE_KEYS = [
  'message',
  'Message',
  'msg',
  'detail',
  'error_msg',
  'error_message',
  'errorMessage',
  'status_msg',
  'title',
];
const CODE_KEYS = ['code', 'Code', 'error_code', 'errorCode', 'status_code', 'statusCode'];
const LOG_KEYS = ['level', 'lvl', 'severity', 'levelname', 'logger', 'log.level', '@level', 'stack', 'stream'];
const TIME_KEYS = ['ts', 'time', 'timestamp', '@timestamp'];
const SUCCESS = /^(?:0+|2\d\d|ok|success|)$/i;
const MAX_BARE_KEYS = 7;

const firstOf = (value: Fields, keys: string[]): unknown => keys.map((key) => value[key]).find(Boolean);
const hasAny = (value: Fields, keys: string[]): boolean => keys.some((key) => value[key] !== undefined);
const isFailure = (code: unknown): boolean =>
  code !== undefined && typeof code !== 'object' && !SUCCESS.test(`${code}`);

function codeOf(value: Fields): string | number | undefined {
  const code = firstOf(value, CODE_KEYS);
  return typeof code === 'string' || typeof code === 'number' ? code : undefined;
}

function statusOf(value: Fields): number | undefined {
  const numbers = [value.status_code, value.statusCode, value.raw_status_code, value.status, codeOf(value)].map(
    (field) => numberOf(field) ?? Number(textOf(field)),
  );
  return numbers.find((number) => number >= 400 && number < 600);
}

function messageOf(value: Fields): string {
  const message = firstOf(value, MESSAGE_KEYS);
  if (typeof message === 'string' || !message) return textOf(message);
  // A validation error lists its faults, each with its place.
  const faults = listOf(isFields(message) ? (message.detail ?? [message]) : message).map(
    (fault) => errorFrom(fault)?.message,
  );
  return faults.filter(Boolean).join('; ');
}

function detailsOf(value: Fields): ErrorDetail[] {
  const metadata = fieldsOf(value.metadata);
  const { raw, provider_name, headers } = metadata;
  const detail = (kind: ErrorDetail['kind'], field: unknown): ErrorDetail => ({ kind, value: textOf(field) });
  const listed = [...listOf(value.details), ...listOf(value.detail)]
    .map(fieldsOf)
    .flatMap(({ reason, retryDelay, loc, violations }) => {
      const path = listOf(loc).filter((step) => typeof step !== 'object');
      const quota = fieldsOf(listOf(violations)[0]).quotaId;
      return [
        detail('reason', reason),
        detail('quota', quota),
        detail('retryDelay', retryDelay),
        detail('parameter', path.join('.')),
      ];
    });
  return [
    detail('parameter', value.param),
    detail('upstreamProvider', provider_name),
    detail('upstreamError', raw),
    detail('generation', value.failed_generation),
    detail('retryDelay', retryAfterAmong([value, metadata, fieldsOf(headers)].flatMap(Object.entries))),
    ...listed,
  ].filter((each) => each.value !== '');
}

/** Adds the status and the retry delay that stand beside an `error` object. */
function withOuter(error: ProviderError, outer: Fields): ProviderError {
  const { status = statusOf(outer), details = [] } = error;
  const delay = retryAfterAmong(Object.entries(outer));
  return { ...error, status, details: delay ? [...details, { kind: 'retryDelay', value: delay }] : details };
}

/** Reads what a provider put in the place of an error. Unset fields make none. */
export function errorFrom(value: unknown): ProviderError | undefined {
  if (typeof value === 'string') return value ? { message: value } : undefined;
  if (Array.isArray(value)) return errorFrom(value[0]);
  if (!isFields(value)) return undefined;
  const inner = isFields(value.error) ? errorFrom(value.error) : undefined;
  if (inner) return withOuter(inner, value);
  const message = messageOf(value) || textOf(value.error);
  const code = codeOf(value);
  const type = [value.type, value.__type, value.status, message !== value.error && value.error]
    .map(textOf)
    .find((name) => name && name !== 'error');
  if (!message && !type && !isFailure(code)) return undefined;
  if (!type && /^(?:ok|success|no error)$/i.test(message) && !isFailure(code)) return undefined;

  return { message: message || `${type ?? code}`, type, code, status: statusOf(value), details: detailsOf(value) };
}

/** The error inside a body or an event of a known protocol: `{"choices": [], "error": …}`. */
export function errorBeside({ error, base_resp }: Fields): ProviderError | undefined {
  if (error) return errorFrom(error);
  return isFields(base_resp) && isFailure(base_resp.status_code) ? errorFrom(base_resp) : undefined;
}

/** The error that a value of no protocol stands for. */
export function errorIn(value: Fields): ErrorMatch | undefined {
  if (hasAny(value, LOG_KEYS)) {
    // A program logs its own errors too, but without a type or a code, or with their stack.
    const { error } = value;
    const isVendors =
      isFields(error) && !error.stack && (error.type || error.code) && !hasAny(error, ['errno', 'syscall']);
    return matched(isVendors ? errorFrom(error) : undefined, false);
  }
  const keys = Object.keys(value);
  const exception = keys.length === 1 ? keys.find((key) => /^[a-z]\w+Exception$/.test(key)) : undefined;
  if (exception) return matched({ message: exception, ...errorFrom(value[exception]), type: exception }, false);
  const isLabelled = value.type === 'error' || value.object === 'error';
  if (isLabelled || value.error === true || textOf(value.error)) {
    return matched(errorFrom(value), !isLabelled && hasAny(value, TIME_KEYS));
  }
  const beside = errorBeside(value);
  const explicit = beside ? withOuter(beside, value) : (failedRowIn(value) ?? errorFrom(fieldsOf(value.Error)));
  if (explicit) return matched(explicit, false);
  const listed = errorFrom(value.errors);
  if (listed) return matched(listed, value.success !== false);
  return keys.length <= MAX_BARE_KEYS || codedErrorIn(value) ? bareErrorIn(value) : undefined;
}

/** A row of a batch file whose request got no reply, and which has no `error` to say so. */
function failedRowIn({ custom_id, key, request, response, result, status }: Fields): ProviderError | undefined {
  const { status_code, body } = fieldsOf(response);
  if (custom_id !== undefined && /^(?:expired|cancell?ed)$/.test(textOf(fieldsOf(result).type)))
    return errorFrom(result);
  if (custom_id !== undefined && isEmpty(body) && statusOf({ status_code }))
    return { message: `HTTP ${status_code}`, status: statusOf({ status_code }) };
  if (!isEmpty(response)) return undefined;
  if (key !== undefined && isFields(status)) return codedErrorIn(status);
  // Vertex puts the error in `status`, as a sentence or as JSON. A single word such as "pending" is not one.
  const text = request && response && /[ {]/.test(textOf(status)) ? textOf(status) : '';
  return (text.includes('{') && errorFrom(parseJson(text.slice(text.indexOf('{'))))) || errorFrom(text);
}

const isEmpty = (value: unknown): boolean =>
  !textOf(value) && !Array.isArray(value) && Object.keys(fieldsOf(value)).length === 0;

/** A message beside a failing code, which some hosts put in a reply that is otherwise empty. */
export function codedErrorIn(value: Fields): ProviderError | undefined {
  if (!textOf(value.message ?? value.msg ?? value.detail)) return undefined;
  const hasFailed = value.success === false || isFailure(codeOf(value)) || statusOf(value) !== undefined;
  return hasFailed ? errorFrom(value) : undefined;
}

/** Whether a bare message is a record of a log, which in a list looks like an event of a stream. */
export const isLogRecord = (value: Fields): boolean =>
  hasAny(value, TIME_KEYS) || /^(?:\s*$|data:|event:|\{)/.test(messageOf(value));

function bareErrorIn(value: Fields): ErrorMatch | undefined {
  const code = CODE_KEYS.map((key) => value[key]).find((field) => field !== undefined && field !== null);
  const isSuccess =
    value.success === true || /^(?:2\d\d|ok|success)$/i.test(textOf(value.status) || `${numberOf(value.status)}`);
  if (isSuccess || (code !== undefined && code !== '' && typeof code !== 'object' && !isFailure(code)))
    return undefined;
  const isPlain = textOf(firstOf(value, MESSAGE_KEYS.slice(0, -1))) !== '';
  if (!isPlain && !(value.detail && messageOf(value))) return undefined;
  const isMarked =
    value.success === false || (numberOf(code) ?? 0) >= 400 || (isFailure(code) && 'request_id' in value);
  return matched(errorFrom(value), !isMarked || hasAny(value, TIME_KEYS));
}

const matched = (error: ProviderError | undefined, isBare: boolean): ErrorMatch | undefined =>
  error && { error, isBare };
