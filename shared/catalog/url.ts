import type { Dialect } from './types';

const SCHEME_AND_USER = /^(?:[\w+.-]+:\/\/)?(?:[^/?#]*@)?/;

const withoutScheme = (url: string): string => url.trim().replace(SCHEME_AND_USER, '');

/** The host and its port, as a dialect lists them. A URL may be a template, which `URL` would refuse. */
export function hostIn(url: string): string {
  const host = withoutScheme(url).replace(/[/?#].*/s, '');
  return host.toLowerCase().replace(/:443$/, '');
}

function matches(pattern: string, host: string): boolean {
  const star = pattern.indexOf('*');
  if (star < 0) return host === pattern;
  return host.endsWith(pattern.slice(star + 1)) && host.startsWith(pattern.slice(0, star));
}

export const hasHost = ({ hosts }: Dialect, host: string): boolean => hosts.some((pattern) => matches(pattern, host));
export const isHostOf = (dialect: Dialect, url: string): boolean => hasHost(dialect, hostIn(url));

const LOCAL_HOST = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|host\.docker\.internal)(?::|$)/;

export const isLocalUrl = (url: string): boolean => LOCAL_HOST.test(hostIn(url));

/** Whether a catalogue's base URL has a part that each customer fills in, such as `RESOURCE`. */
export const hasBlanks = (baseUrl: string): boolean => /\b[A-Z]{4,}\b/.test(baseUrl);

export function isBelow(url: string, prefix: string): boolean {
  const start = withoutScheme(prefix).replace(/\/+$/, '');
  const rest = withoutScheme(url);
  return rest.startsWith(start) && /^(?:$|[/?#])/.test(rest.slice(start.length));
}
