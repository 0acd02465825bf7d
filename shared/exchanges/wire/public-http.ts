// What may be stored of a call's URL and headers. Any name may carry a credential, so only known names keep their value.
import { fromByteString, toByteString } from '../../base/bytes';
import { HIDDEN, isSecretName, publicUrl } from '../../base/credentials';
import type { Header } from '../../capture/containers/container';
import { REQUEST_ID_HEADER } from '../../capture/containers/http-fields';

const PUBLIC_HEADER = new RegExp(
  `^(?:${[
    'accept(?:-[a-z]+)?|content-(?:type|length|encoding)|transfer-encoding|connection|cache-control|vary',
    'date|server|user-agent|retry-after(?:-ms)?|x-should-retry|(?:x|anthropic)-ratelimit-[a-z-]+',
    '(?:anthropic|openai)-(?:version|beta|processing-ms)|x-stainless-[a-z-]+|x-goog-api-client|x-dashscope-sse',
    'x-amzn-errortype|x-vercel-ai-ui-message-stream|cf-ray',
  ].join('|')})$`,
  'i',
);
const PUBLIC_PARAMETER = /^(?:alt|api-version|beta|stream|model|limit|order|after|before|starting_after)$/;

/** A URL with its path and its harmless parameters. */
export function storedUrl(url: string): string {
  const query = /\?([^#]+)/.exec(url)?.[1];
  const parameters = query?.split('&').map((parameter) => {
    const [name = '', value] = parameter.split('=');
    if (PUBLIC_PARAMETER.test(name)) return parameter;
    return value === undefined ? HIDDEN : `${name}=${HIDDEN}`;
  });
  return publicUrl(url) + (parameters ? `?${parameters.join('&')}` : '');
}

export function storedHeader([name, value]: Header): Header {
  if (name.toLowerCase() === 'location') return [name, storedUrl(value)];
  return [name, PUBLIC_HEADER.test(name) || REQUEST_ID_HEADER.test(name) ? value : HIDDEN];
}

/** A placeholder such as "ollama" or "not-needed" is also a normal word, which a reply may use. */
export const isRealSecret = (value: string): boolean => value.length >= (/\d/.test(value) ? 8 : 16);

/** The credentials in a URL and in headers. */
export function secretsIn(url: string, headers: readonly Header[]): string[] {
  const { password = '', searchParams = [] } = URL.parse(url) ?? {};
  return [...headers, ...searchParams]
    .filter(([name]) => isSecretName(name))
    .flatMap(([name, value]) =>
      /cookie/i.test(name) ? (value.match(/(?<==)[^;\s]{16,}/g) ?? []) : value.replace(/^\w+ +/, ''),
    )
    .concat(password)
    .filter(isRealSecret);
}

/** A server may quote the key that it rejects. The mask has the same length, so chunk borders stay where they were. */
export function withoutSecrets(body: Uint8Array, secrets: readonly string[]): Uint8Array {
  // The body may be cut inside a character, so it is searched as bytes.
  const text = toByteString(body);
  const masked = secrets.reduce((rest, secret) => rest.replaceAll(secret, '*'.repeat(secret.length)), text);
  return masked === text ? body : fromByteString(masked);
}
