// Points SDKs at a proxy, by the environment variables that they read.
import type { Dialect } from '../catalog/types';
import type { BaseUrlVariable } from '../protocols/definition';
import { ADAPTER_IDS, type AdapterId, PROTOCOLS } from '../protocols/registry';
import { defaultWorkspace } from './workspace';

const VERSION = /\/v\d\w*$/;

const pathOf = (url: string): string => (URL.parse(url)?.pathname ?? '').replace(/\/+$/, '');

/** The variables for each protocol that a host serves, with the path that each must lead to. */
function targetsOf({ endpoints }: Dialect): { adapter: AdapterId; name: string; path: string }[] {
  return (Object.keys(endpoints) as AdapterId[]).flatMap((adapter) =>
    (PROTOCOLS[adapter].baseUrlVariables ?? []).map(({ name, version }) => {
      const path = pathOf(endpoints[adapter]?.baseUrl ?? '');
      return { adapter, name, path: version ? path : path.replace(VERSION, '') };
    }),
  );
}

/**
 * The variables that send an application's calls for `upstream` to `proxy`. A known vendor gets only those of one
 * protocol: an application that uses two vendors must not send the key of one to the other.
 */
export function baseUrlVariables(upstream: string, proxy: string): Record<string, string> {
  const base = pathOf(upstream);
  const dialect = defaultWorkspace().matrix.dialectAt(upstream);
  const targets = dialect && dialect.kind !== 'local' ? targetsOf(dialect) : [];
  const [best] = [...targets.filter(({ path }) => path.startsWith(base)), ...targets];
  if (best) {
    const url = proxy + (best.path.startsWith(base) ? best.path.slice(base.length) : '');
    return Object.fromEntries(targets.filter(({ adapter }) => adapter === best.adapter).map(({ name }) => [name, url]));
  }
  const all = ADAPTER_IDS.flatMap((adapter): readonly BaseUrlVariable[] => PROTOCOLS[adapter].baseUrlVariables ?? []);
  return Object.fromEntries(all.map(({ name, version = '' }) => [name, base ? proxy : proxy + version]));
}

/** The base URL of each host that has a fixed one. */
export function knownUpstreams(): { name: string; url: string }[] {
  return defaultWorkspace().matrix.dialects.flatMap((dialect) => {
    const [target] = targetsOf(dialect);
    const baseUrl = (target && dialect.endpoints[target.adapter]?.baseUrl) ?? '';
    const origin = /[{<$]|[A-Z]{4}/.test(baseUrl) ? undefined : URL.parse(baseUrl)?.origin;
    return origin ? { name: dialect.name, url: origin + target?.path } : [];
  });
}

/** Python's and Go's clients would send even a call to 127.0.0.1 through the company's proxy. */
export function proxyExemption(env: Record<string, string | undefined>): Record<string, string> {
  const listed = env.no_proxy ?? env.NO_PROXY;
  const hosts = listed === '*' ? listed : [listed, '127.0.0.1'].filter(Boolean).join(',');
  return { no_proxy: hosts, NO_PROXY: hosts };
}
