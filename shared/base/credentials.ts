// What counts as a credential, and how text is shown without one.
const HIDDEN = 'REDACTED';
const PREFIXED_KEY = /\b(?:(?:sk|pk|gsk|csk|xai|key|hf|ghp)[-_][\w-]{6,}|AIza[\w-]*)/gi;
/** A long run of letters and digits with no word boundary in it. */
const OPAQUE = /Bearer |\b(?=[a-z]{0,40}\d)(?=\d{0,40}[a-z])[a-z\d]{20}/i;
const SECRET_WORD = '(?:key|token|secret|password|passwd|authorization|auth|credentials?|cookie|signature)';
const SECRET_NAME = new RegExp(`${SECRET_WORD}$|^sig$`, 'i');
const HARMLESS_NAME = /^prompt_cache_key$/;

const ANY_URL = /\b[a-z][a-z\d+.-]{0,20}:\/\/[^\s"'`<>\\]+/gi;
const PARAMETER = /(?<=[?&]([\w.-]{1,40})=)[^\s"'`<>\\&#]+/g;
/** A header that holds a credential, with a value that is more than a word or a placeholder. */
const QUOTED_HEADER =
  /((?:authorization|api[-_]key|security-token)\\?["']?: ?\\?["']?(?:Bearer )?)(?=[\w.~+/]{0,200}[\d-])[\w.~+/-]{8,}=*/gi;
/** The value of a header, a variable or a command's option whose name says that it is secret. */
const NAMED_SECRET = new RegExp(
  `(${SECRET_WORD}["']?\\s?[=:]\\s?["']?(?:(?:Bearer|Basic|Token) )?|--[\\w-]{0,40}${SECRET_WORD} |\\bBearer )[^\\s"']+`,
  'gi',
);

export const looksSecret = (text: string): boolean => text.search(PREFIXED_KEY) >= 0 || OPAQUE.test(text);
export const isSecretName = (name: string): boolean => SECRET_NAME.test(name) && !HARMLESS_NAME.test(name);

/** A URL without its user, its query, and any part of its path that may be a key. */
export function publicUrl(url: string): string {
  const [, scheme = '', host = '', path = ''] =
    /^([\w+.-]+:\/\/)?(?:[^/?#]*@)?([^/?#]*)([^?#]*)/.exec(url.trim()) ?? [];
  return scheme + host + path.replace(/[^/]+/g, (part) => (looksSecret(part) ? HIDDEN : part)).replace(/\/+$/, '');
}

/** For a provider's message, which stays verbatim but for a credential in a URL or a header that it quotes. */
export function withoutQuotedCredentials(message: string): string {
  return message
    .replace(ANY_URL, (url) => url.replace(/(?<=:\/\/)[^/?#]*@/, `${HIDDEN}@`).replace(PREFIXED_KEY, HIDDEN))
    .replace(PARAMETER, (value, name) => (isSecretName(name) ? HIDDEN : value))
    .replace(QUOTED_HEADER, `$1${HIDDEN}`);
}

/** For text from outside a reply, such as an error page or the message of a failed connection. */
export function withoutCredentials(text: string): string {
  return text.replace(ANY_URL, publicUrl).replace(NAMED_SECRET, `$1${HIDDEN}`).replace(PREFIXED_KEY, HIDDEN);
}
