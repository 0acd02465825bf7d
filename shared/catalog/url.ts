import type { Dialect } from './types';

const SCHEME_AND_USER = /^(?:[\w+.-]+:\/\/)?(?:[^/?#]*@)?/;

const withoutScheme = (url: string): string => url.trim().replace(SCHEME_AND_USER, '');

/** The host and its port, as a dialect lists them. A URL may be a template, which `URL` would refuse. */
export function hostIn(url: string): string {
  const host = withoutScheme(url).replace(/[/?#].*/s, '');
  return host.toLowerCase().replace(/:443$/, '');
}

export function isHostOf({ hosts }: Dialect, url: string): boolean {
  const host = hostIn(url);
  return hosts.some((pattern) => (pattern[0] === '*' ? host.endsWith(pattern.slice(1)) : host === pattern));
}

export function isBelow(url: string, prefix: string): boolean {
  const start = withoutScheme(prefix).replace(/\/+$/, '');
  const rest = withoutScheme(url);
  return rest.startsWith(start) && /^(?:$|[/?#])/.test(rest.slice(start.length));
}
