// What counts as a credential, and how text is shown without one.
import { closingQuote, parseJson, textOf } from './json';

export const HIDDEN = 'REDACTED';
const PREFIXED_KEY = /\b(?:(?:sk|pk|gsk|csk|xai|key|hf|ghp)[-_][\w-]{6,}|AIza[\w-]*)/gi;
/** A long run of letters and digits with no word boundary in it. */
const OPAQUE = /Bearer |\b(?=[a-z]{0,40}\d)(?=\d{0,40}[a-z])[a-z\d]{20}/i;
const SECRET_WORD = '(?:key|token|secret|password|passwd|authorization|auth|credentials?|cookie|signature)';
const SECRET_NAME = new RegExp(`${SECRET_WORD}$|^sig$`, 'i');
const HARMLESS_NAME = /^prompt_cache_key$/;

const ANY_URL = /\b[a-z][a-z\d+.-]{0,20}:\/\/[^\s"'`<>\\]+/gi;
const PARAMETER = /(?<=[?&]([\w.-]{1,40})=)[^\s"'`<>\\&#]+/g;
/** The characters of a key, with those that a provider masks one with. */
const TOKEN = String.raw`[\w*•…~+/-](?:[\w*•…~+/.:|-]{0,4000}[\w*•…~+/-]|)(?:\.{3}|={1,2})?`;
/** What printers put between a name and its value: `: `, `":["`, `', b'`, ` => `, `:[`. */
const SEPARATOR = String.raw`\\*["']?(?: ?(?:=>|[:=])|(?<=["']),)\s{0,4}(?:\[\]string\{|[[(])?\s?(?:b?\\*["'${'`'}])?`;
const SCHEME = '(?:Bearer|Basic|Token|Api-?Key|Key) {1,4}';
/** A bare `key` or `token` is not among them, as in "Unexpected token: u0041". */
const CREDENTIAL_NAME = String.raw`(?:authorization|password|secret|(?:api|access|auth|goog|security|session|refresh|private|subscription|secret|\bid|master|virtual)[-_ ]?(?:key|token)|\bx-[\w-]{0,40}(?:key|token|auth|signature))`;
const NAMED_TOKEN = new RegExp(`(${CREDENTIAL_NAME}${SEPARATOR}(${SCHEME})?|\\b(Bearer) {1,4})(${TOKEN})`, 'gi');
const COOKIES = new RegExp(String.raw`(\bcookie${SEPARATOR})((?:[\w.-]+=[^\s"'\\;,\]]*(?:; ?)?)+)`, 'gi');
/** "Incorrect API key provided: …", "invalid API key '…'", "API key … is expired". */
const KEY_IN_PROSE = new RegExp(
  String.raw`((?:api[-_ ]?key|密钥|令牌)(?:( provided: ?)|(?: is)?[ :：]{1,3})(?:\\*["'${'`'}<[(])?)(${TOKEN})`,
  'gi',
);
/**
 * Any other long run of letters and digits right beside a word for a key: "The token '…' is invalid",
 * `{name=x-api-key, value=…}`, "[…]无效的令牌".
 */
const BESIDE_KEY_WORD = new RegExp(
  String.raw`((?:\b(?:key|token|authorization|credential)|Signature(?==)|Bearer%20)(?:\W{1,6}(?:is|was|invalid|expired|value|Bearer%20)){0,3}(?:(?<=%20)|\W{1,6}?))(?=[\w.-]{20})([a-z\d]${TOKEN})`,
  'gi',
);
const BEFORE_KEY_WORD = /(?<=\[)[\w-]{20,200}(?=\] ?(?:无效的|该)?令牌)/g;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** A key that its own shape gives away. */
const WELL_KNOWN_KEY = new RegExp(
  String.raw`(?<![\w-])(?:(?:sk|gsk|csk|xai|hf|ghp|pplx|nvapi|fw|r8)[-_]|AIza|A[KS]IA|ABSK|ya29\.|eyJ(?=[\w-]{8,4000}\.eyJ))${TOKEN}`,
  'g',
);
const MASKED = /\*{2}|•|…|\.{3}|x{6}/i;
const PLACEHOLDER = /^(?:[A-Z]+(?:_[A-Z]+)+|REDACTED|undefined|null|None|Bearer|Basic)$/;
/** The value of a header, a variable or a command's option whose name says that it is secret. */
const NAMED_SECRET = new RegExp(
  `(${SECRET_WORD}["']?\\s?[=:]\\s?["']?(?:(?:Bearer|Basic|Token) )?|--[\\w-]{0,40}${SECRET_WORD} |\\bBearer )[^\\s"']+`,
  'gi',
);

/** A `signature` in a request is that of the model's reasoning. */
const SECRET_MEMBER = new RegExp(
  String.raw`("([\w.-]{0,60}${SECRET_WORD}(?<!signature))"\s*:\s*")((?:[^"\\]|\\.){0,10000})(?=")`,
  'gi',
);
const SURELY_SECRET_NAME = /(?:password|passwd|secret|private_key|credentials)$/i;

export const looksSecret = (text: string): boolean => text.search(PREFIXED_KEY) >= 0 || OPAQUE.test(text);
export const isSecretName = (name: string): boolean => SECRET_NAME.test(name) && !HARMLESS_NAME.test(name);

/** A URL without its user, its query, and any part of its path that may be a key. */
export function publicUrl(url: string): string {
  const [, scheme = '', host = '', path = ''] =
    /^([\w+.-]+:\/\/)?(?:[^/?#]*@)?([^/?#]*)([^?#]*)/.exec(url.trim()) ?? [];
  return scheme + host + path.replace(/[^/]+/g, (part) => (looksSecret(part) ? HIDDEN : part)).replace(/\/+$/, '');
}

/** More than a word: it has a digit, a hyphen or a capital letter inside. A number alone is no key. */
const isKeyLike = (token: string, minLength: number): boolean =>
  token.length >= minLength && /[a-z]/i.test(token) && /\d|.[-A-Z]/.test(token);

const hiddenIf = (isKey: boolean, token: string): string =>
  isKey && !MASKED.test(token) && !PLACEHOLDER.test(token) ? HIDDEN : token;

/** For a provider's message, which stays verbatim but for a credential that it quotes and has not masked. */
export function withoutQuotedCredentials(message: string): string {
  return message
    .replace(ANY_URL, (url) => url.replace(/(?<=:\/\/)[^/?#]*@/, `${HIDDEN}@`).replace(PREFIXED_KEY, HIDDEN))
    .replace(PARAMETER, (value, name) => hiddenIf(isSecretName(name), value))
    .replace(
      COOKIES,
      (_, name, cookies) => name + cookies.replace(/(?<==)[^;]+/g, (value: string) => hiddenIf(true, value)),
    )
    .replace(NAMED_TOKEN, (_, name, scheme, bare, token) => {
      const isKey = bare
        ? isKeyLike(token, 12)
        : isKeyLike(token, 8) || (token.length >= (scheme ? 8 : 20) && /[a-z]/i.test(token));
      return name + hiddenIf(isKey, token);
    })
    .replace(
      KEY_IN_PROSE,
      (_, name, isSure, token) => name + hiddenIf(isSure || (isKeyLike(token, 16) && /\d/.test(token)), token),
    )
    .replace(BESIDE_KEY_WORD, (_, words, token) => words + hiddenIf(OPAQUE.test(token) || UUID.test(token), token))
    .replace(BEFORE_KEY_WORD, HIDDEN)
    .replace(WELL_KNOWN_KEY, (token) => hiddenIf(token.length >= 20 && /\d|.{4}[A-Z]/.test(token), token));
}

/** The same for the JSON text of an error, where an escape such as `\n` or `\u003c` may stand right before a key. */
export function jsonWithoutCredentials(json: string): string {
  const pieces: string[] = [];
  let from = 0;
  for (let open = json.indexOf('"'); open >= 0; open = json.indexOf('"', from)) {
    const close = closingQuote(json, open + 1, '"');
    if (close < 0) break;
    const literal = json.slice(open, close + 1);
    const text = textOf(parseJson(literal));
    const shown = withoutQuotedCredentials(text);
    pieces.push(json.slice(from, open), shown === text ? literal : JSON.stringify(shown));
    from = close + 1;
  }
  // A name and its value may also be two strings.
  return withoutQuotedCredentials(pieces.join('') + json.slice(from));
}

/** For a request body, where a gateway or a tool server may take a credential under any name: `authorization_token`. */
export function requestWithoutCredentials(json: string): string {
  const isCredential = (name: string, value: string): boolean =>
    isSecretName(name) && (SURELY_SECRET_NAME.test(name) || (isKeyLike(value, 12) && /\d/.test(value)));
  return jsonWithoutCredentials(
    json.replace(
      SECRET_MEMBER,
      (_, head, name, value) => head + hiddenIf(value !== '' && isCredential(name, value), value),
    ),
  );
}

/** For text from outside a reply, such as an error page or the message of a failed connection. */
export function withoutCredentials(text: string): string {
  return withoutQuotedCredentials(text.replace(ANY_URL, publicUrl))
    .replace(NAMED_SECRET, `$1${HIDDEN}`)
    .replace(PREFIXED_KEY, HIDDEN);
}
