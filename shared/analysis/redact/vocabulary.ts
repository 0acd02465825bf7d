// The keys that hold text, and the words that logs are made of.
import { withoutQuotedCredentials } from '../../base/credentials';

export const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`, 'i');

/** A tool's arguments and results, in which even `id`, `type` and numbers are the user's. */
const USER_DATA = anyOf(String.raw`
  .*\.(?:args|arguments|tool_?use_?result|structured_?(?:content|output)|parsed)
  (?:content|content_block|tool_?use)\.(?:input|json) function_?response\.response`);

/** These hold a conversation's own words, even if they look like a capture. */
const TEXT_KEY = anyOf(`
  content text delta thinking reasoning reasoning_content refusal arguments partial_json input output prompt system
  instructions description result stdout`);

/** These may hold a log line or a provider's message. */
const PROSE_KEY = anyOf('message msg errors? detail details log line raw body .*_(?:msg|message) url uri path .*_url');

/** The words of loggers, HTTP clients and tracebacks that a reader of logs relies on. */
const LOG_WORD = anyOf(String.raw`
  trace debug info warn warning error fatal critical exception traceback stdout stderr pod
  data event id retry retrying done ping keep alive true false null none undefined nan object array b more items? characters
  https? get post head options curl url uri host request requests req rid response sending options headers? body chunk
  status code with failed succeeded ok bad too many unauthorized forbidden not found internal server service unavailable gateway
  timeout timed out time read connection reset by peer closed socket hang up deadline exceeded unexpected eof truncated
  econnreset etimedout an occurred when calling the operation converse(?:stream)? invokemodel\w* api_core exceptions
  openai anthropic groq google httpx httpcore botocore json_data extra_json html title h1 center doctype
  application json image png jpeg base64 bearer authorization`);
/** Too short for a credential, which saves the search for one. */
const SHORT_WORD = /^\w[\w.-]{0,18}$/;
export const DATA_URL_START = String.raw`data:[a-z]{1,20}/[\w.+-]{1,80};base64,`;
const ERROR_CLASS = /^[A-Z][A-Za-z]{2,40}(?:Error|Exception|Timeout)$/;
const REQUEST_ID = /^(?:req|chatcmpl|msg|resp)_\w+$/;

export const isUserData = (holder: string, key: string): boolean => USER_DATA.test(`${holder}.${key}`);
export const isTextKey = (key: string): boolean => TEXT_KEY.test(key);
export const isProseKey = (key: string): boolean => PROSE_KEY.test(key);
export const isLogWord = (word: string): boolean =>
  LOG_WORD.test(word) || ERROR_CLASS.test(word) || REQUEST_ID.test(word);

/** One token, and no credential. */
export const isPlain = (value: string): boolean =>
  SHORT_WORD.test(value) ||
  (/^[\w$#/@][\w.:/+=#$-]{0,200}(?:@\w+| [\d:.+]+)?$/.test(value) && withoutQuotedCredentials(value) === value);

export const isFieldName = (key: string): boolean => key.length <= 80 && isPlain(key);

/** A status, a version, a count or a time since 1970, which a log line has without a name. */
export const isLogNumber = (digits: string): boolean => /^\d{1,3}(?:\.\d)?$|^1[5-9]\d{8}(?:\d{3}|\.\d+)?$/.test(digits);
