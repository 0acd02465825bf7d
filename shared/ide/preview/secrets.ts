import { isSecretName, looksSecret, publicUrl } from '../../base/credentials';
import { isRecord, type JsonValue, type Writable } from '../../syntax/tree';

const variableFor = (key: string): string =>
  key
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/\W+/g, '_')
    .replace(/^(?=\d|$)/, '_')
    .toUpperCase();

/** The value with each credential in it replaced by what `refer` gives for an environment variable of its key's name. */
export function withoutSecrets(
  value: JsonValue,
  refer: (variable: string) => Writable,
  key = '',
  isInSecret = false,
): Writable {
  const isSecret = isInSecret || isSecretName(key);
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(item, refer, key, isSecret));
  if (isRecord(value))
    return Object.fromEntries(
      Object.entries(value).map(([inner, item]) => [inner, withoutSecrets(item, refer, inner, isSecret)]),
    );
  if (typeof value !== 'string') return value;
  const isUrl = /^\w+:\/\//.test(value);
  const isExposed = isSecret || (isUrl ? publicUrl(value) !== value.replace(/\/+$/, '') : looksSecret(value));
  return isExposed ? refer(variableFor(key)) : value;
}

export const withVariables = (value: JsonValue): JsonValue =>
  withoutSecrets(value, (variable) => `\${${variable}}`) as JsonValue;
