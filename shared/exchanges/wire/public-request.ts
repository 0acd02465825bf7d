// What may be stored of a request's body. A gateway or a tool server may take its credential there.
import { decodeUtf8, encodeUtf8 } from '../../base/bytes';
import { HIDDEN, isSecretName, looksSecret } from '../../base/credentials';
import { closingQuote, parseJson, textOf } from '../../base/json';
import { isRealSecret, storedHeader } from './public-http';

/** A credential however short it is, or an object of them. */
const CREDENTIAL_KEY =
  /(?:passw(?:or)?d|secret|credentials?|auth(?:orization|entication)?|connection_?string|(?:api|access|private|auth|authorization|refresh|session)[-_]?(?:key|token)(?:s|_?id|String)?)$/i;
const HEADERS_KEY = /headers$/i;
const URL_KEY = /(?:url|uri|endpoint|api_base)$/i;
/** A tool's arguments and results belong to the conversation, which must still match the replies. */
const TOOL_DATA = /^(?:\w*\.(?:args|arguments)|(?:content|toolUse)\.(?:input|json)|function_?response\.response)$/i;
const URL_PART = /(?<=^\w{1,20}:\/\/)[^/?#]*(?=@)|(?<=\/)[^/?#]+(?=[/?#]|$)/g;
const PARAMETER = /(?<=(?:^|[?&])([\w.-]{1,60})=)[^&#]+/g;
const FORM = /^[\w.-]{1,60}=\S*$/;
const AFTER_KEY = /\s*:/y;
const MAX_KEY_LENGTH = 80;
/** The reply is searched once for each. */
const MAX_SECRETS = 100;

interface Holder {
  key: string;
  isSecret: boolean;
  isToolData: boolean;
}

/** @param isQuotable False for a value that is hidden only to be safe, and that a reply may have for another reason. */
type Hide = (secret: string, isQuotable?: boolean) => string;

const isCredential = (name: string, value: string): boolean =>
  CREDENTIAL_KEY.test(name) ||
  // A bare `key` mostly names a field, as in a search filter.
  (isSecretName(name) && (name === 'key' ? looksSecret(value) : isRealSecret(value)));

const withoutParameters = (query: string, hide: Hide): string =>
  query.replace(PARAMETER, (value, name) => (isSecretName(name) || isCredential(name, value) ? hide(value) : value));

function storedValue(holder: Holder, key: string, value: string, hide: Hide): string {
  // A `signature` is that of the model's reasoning, and a `type` names the kind of a credential.
  if (holder.isToolData || value === '' || /signature$|^type$/i.test(key)) return value;
  const isHeader = HEADERS_KEY.test(holder.key) && storedHeader([key, value])[1] === HIDDEN;
  if (isCredential(key, value)) return hide(value);
  if (holder.isSecret || isHeader) return hide(value, looksSecret(value));
  if (!URL_KEY.test(key) || !/^\w{1,20}:\/\//.test(value)) return value;
  // The path of a picture or a file is often a hash, but that of a server may be its key.
  const isServer = /server|base|endpoint/i.test(`${holder.key}.${key}`);
  return withoutParameters(value, hide).replace(URL_PART, (part, at) =>
    value[at + part.length] === '@' || (isServer && looksSecret(part)) ? hide(part) : part,
  );
}

/** Changes only the strings that it hides. The text may be cut, so it is not parsed. */
function storedJson(json: string, hide: Hide): string {
  const root: Holder = { key: '', isSecret: false, isToolData: false };
  const holders: Holder[] = [];
  const token = /["{}[\],]/g;
  let [result, from] = ['', 0];
  let member: string | undefined;
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const { 0: sign, index: start } = match;
    const holder = holders.at(-1) ?? root;
    const key = member ?? holder.key;
    if (sign === '{' || sign === '[') {
      holders.push({
        key,
        isSecret: holder.isSecret || (holder.key !== 'properties' && CREDENTIAL_KEY.test(key)),
        isToolData: holder.isToolData || TOOL_DATA.test(`${holder.key}.${key}`),
      });
    } else if (sign === '}' || sign === ']') holders.pop();
    member = undefined;
    if (sign !== '"') continue;
    const end = closingQuote(json, start + 1, '"');
    if (end < 0) break;
    token.lastIndex = AFTER_KEY.lastIndex = end + 1;
    const value = textOf(parseJson(json.slice(start, end + 1)));
    if (AFTER_KEY.test(json)) member = value.slice(-MAX_KEY_LENGTH);
    else {
      const stored = storedValue(holder, key, value, hide);
      if (stored === value) continue;
      result += json.slice(from, start) + JSON.stringify(stored);
      from = end + 1;
    }
  }
  return result + json.slice(from);
}

/** A JSON or form body without its credentials, and those that a reply could quote. A second pass changes nothing. */
export function storedRequest(body: Uint8Array = new Uint8Array()): { body: Uint8Array; secrets: string[] } {
  const secrets = new Set<string>();
  const hide: Hide = (secret, isQuotable = true) => {
    const token = secret.replace(/^\w+ +/, '');
    if (isQuotable && isRealSecret(token)) secrets.add(token);
    return HIDDEN;
  };
  const text = decodeUtf8(body);
  const stored = /^\s*[{[]/.test(text)
    ? storedJson(text, hide)
    : FORM.test(text)
      ? withoutParameters(text, hide)
      : text;
  return { body: stored === text ? body : encodeUtf8(stored), secrets: [...secrets].slice(0, MAX_SECRETS) };
}
