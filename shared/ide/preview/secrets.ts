// A preview is code that people run, so it must neither show a credential nor change any other value.

import { HIDDEN, publicUrl } from '../../base/credentials';
import { isRecord, type JsonValue, type Writable } from '../../syntax/tree';

const SECRET_NAME =
  /(?:(?<!mon|tur|hot)key|token|secret|password|passwd|passphrase|authorization|credential|cookie|signature|(?:^|_)(?:o?auth|sig|pwd|jwt|bearer))s?(?:_(?:\d+|value))?$/;
/** Tokens of a model's vocabulary, counts of tokens, and keys that only sort or group. */
const HARMLESS_NAME =
  /(?:^|_)(?:(?:eos|bos|eot|pad|unk|sep|cls|mask|stop|start|end|special|think|image)_token|(?<!(?:access|api|auth|bearer|refresh|session)_)tokens|(?:cache|idempotency|partition|routing|sort|primary|group)_key)s?$/;
/** A number is a credential only under these. */
const PASSWORD_NAME = /(?:password|passwd|secret|api[-_]?key)$/i;
/** Inside `auth: { … }`, these say which credential it is. */
const LABEL_NAME = /^(?:type|kind|scheme|method|name|header|region|user|username)$/;
/** The keys inside these name the fields of a JSON Schema, and hold no value of them. */
const SCHEMA_FIELDS = /^(?:properties|patternProperties|\$defs|definitions)$/;
/** A token of a model's vocabulary, such as `<tool_call>` or `[INST]`. */
const MARKER = /^(?:<[^<>\s]{1,40}>|\[\/?[A-Z_]{1,40}\])$/;
/** These hold an opaque value by design. */
const ID_NAME =
  /(?:^|_)(?:ids?|identifier|user|models?|hash|sha\d*|version|revision|content|cache_key|idempotency_key)$/;

/** A vendor's prefix with a random tail, unlike `key-account-team`. */
const PREFIXED_KEY =
  /\b(?:(?:sk|pk|gsk|csk|xai|key|hf|ghp|nvapi|pplx|r8|fw)[-_](?=[\w-]{0,200}[\dA-Z])[\w-]{12,}|sk-(?:\w{6,}|ant-|proj-|or-)|AIza[\w-]{10}|A[KS]IA[A-Z\d]{16}|eyJ[\w-]{8,}\.[\w-]{8}|PRIVATE KEY-----)/;
const SCHEME = /^(?:Bearer \S+|Basic [\w+/]{12,}=*)$/;
const OPAQUE = /^(?=\D*\d)(?=[^a-z]*[a-z])[a-z\d]{24,}(?:\.\w+)?=*$/i;
/** Some gateways take a UUID in the path for a key. */
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** `X-Api-Key: …`, `token=…`, `--api-key …` and `"password": "…"` inside a string. */
const NAMED_VALUE =
  /(?<![\w-])(?:--([\w-]{1,60})[ =]|([a-z][\w-]{0,60})["']?(?:=|: ?))["']?(?=([\w$%+/][^\s"'&]{0,200}))/gi;
const VARIABLE = /^\$\{([a-z_]\w*)\}$/i;

const snakeCased = (key: string): string =>
  key
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/\W+/g, '_')
    .toLowerCase();

const isSecretName = (key: string): boolean =>
  SECRET_NAME.test(snakeCased(key)) && !HARMLESS_NAME.test(snakeCased(key));

/** A URL without its user, its query, and any part of its path that may be a key. */
export const urlWithoutSecrets = (url: string): string => publicUrl(url).replace(UUID, HIDDEN);

function holdsSecret(text: string, key: string): boolean {
  // In prose, as in "The key: be brief", a plain word is no credential.
  const namesSecret = ({ 0: found, 1: option, 2: name = '', 3: value = '', index }: RegExpExecArray): boolean =>
    isSecretName(option ?? name) && (index === 0 || /^--|[="']/.test(found) || /\d|^(?:Bearer|Basic)$/.test(value));
  const hasSecretUrl = (url: string): boolean =>
    urlWithoutSecrets(url) !== url.replace(/[?#].*/, '').replace(/\/+$/, '');
  return (
    PREFIXED_KEY.test(text) ||
    SCHEME.test(text) ||
    (OPAQUE.test(text) && !ID_NAME.test(snakeCased(key))) ||
    [...text.matchAll(NAMED_VALUE)].some(namesSecret) ||
    (text.match(/\b[a-z]{2,20}:\/\/\S+/gi) ?? []).some(hasSecretUrl)
  );
}

/** The value with each credential in it replaced by what `refer` gives for an environment variable of its key's name. */
export function withoutSecrets(root: JsonValue, refer: (variable: string) => Writable): Writable {
  const variables = new Map<string, string>();
  const uses = new Map<string, number>();
  const variableFor = (secret: string, key: string): string => {
    const name = snakeCased(key)
      .replace(/^(?=\d|$)/, '_')
      .toUpperCase();
    if (!variables.has(secret)) {
      const count = (uses.get(name) ?? 0) + 1;
      uses.set(name, count);
      variables.set(secret, VARIABLE.exec(secret)?.[1] ?? (count > 1 ? `${name}_${count}` : name));
    }
    return variables.get(secret) as string;
  };

  const visit = (value: JsonValue, key: string, isSecret: boolean): Writable => {
    if (Array.isArray(value)) {
      // A header may be a pair: `["X-Api-Key", "…"]`.
      const [name] = value;
      const isPair = value.length === 2 && typeof name === 'string' && isHeaderName(name);
      return value.map((item, index) => (isPair && index === 1 ? visit(item, name, true) : visit(item, key, isSecret)));
    }
    if (isRecord(value)) {
      // Or an object: `{ name: "X-Api-Key", value: "…" }`.
      const label = 'value' in value ? [value.name, value.key].find((each) => typeof each === 'string') : undefined;
      const entries = Object.entries(value).map(([inner, item], index) => {
        const name = label === undefined ? inner : inner === 'value' ? label : inner.replace(/^key$/, 'name');
        const isSchema = SCHEMA_FIELDS.test(key) && isRecord(item);
        const isInSecret = (isSecretName(name) && !isSchema) || (isSecret && !LABEL_NAME.test(name));
        return [PREFIXED_KEY.test(inner) ? `${HIDDEN}_${index + 1}` : inner, visit(item, name, isInSecret)];
      });
      return Object.fromEntries(entries);
    }
    if (typeof value === 'number' && PASSWORD_NAME.test(key)) return refer(variableFor(String(value), key));
    if (typeof value !== 'string' || value === '' || (/token/i.test(key) && MARKER.test(value))) return value;
    return isSecret || variables.has(value) || holdsSecret(value, key) ? refer(variableFor(value, key)) : value;
  };
  // The first pass learns the secrets, so that the second also hides one that is repeated under a harmless name.
  visit(root, '', false);
  return visit(root, '', false);
}

const isHeaderName = (text: string): boolean =>
  /^(?:authorization|cookie|\w+[-_][\w-]+)$/i.test(text) && isSecretName(text);

export const withVariables = (value: JsonValue): JsonValue =>
  withoutSecrets(value, (variable) => `\${${variable}}`) as JsonValue;
