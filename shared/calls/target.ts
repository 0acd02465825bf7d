import { type Matrix, mainAdapterOf, type ResolvedCapabilities } from '../catalog/matrix';
import type { Dialect } from '../catalog/types';
import { hostIn } from '../catalog/url';
import { asAdapterId } from '../protocols/registry';
import type { CallSite } from './call-site';

/** Where a call goes. */
export interface Target {
  capabilities: ResolvedCapabilities;
  /** False when the adapter, dialect or URL is wrong or unreadable. Only the config's own shape is checked then. */
  isResolved: boolean;
  /** The host was taken from the model's id, or from a URL's default. */
  isAssumed: boolean;
  /** The dialect that the URL belongs to. */
  urlDialect?: Dialect;
}

/** False for a host such as `${HOST}` or `{{base}}`. */
const isLiteral = (host: string): boolean => /^[\w.:[\]-]+$/.test(host);

function inRegion(capabilities: ResolvedCapabilities, host: string): ResolvedCapabilities {
  const { regions } = capabilities.dialect;
  return regions && Object.hasOwn(regions, host) ? { ...capabilities, ...regions[host] } : capabilities;
}

/** The host that an unreadable URL falls back to, if it serves the model, or else the model's maker. Behind a gateway, none. */
function likelyHost(model: string, fallbackUrl: string, matrix: Matrix): Dialect | undefined {
  const usual = matrix.dialectAt(fallbackUrl);
  if (fallbackUrl && !usual) return undefined;
  return usual && matrix.familiesOf(usual, model).length > 0 ? usual : matrix.makerOf(model);
}

export function targetOf({ kind, adapter, dialect, model, url, defaultDialect }: CallSite, matrix: Matrix): Target {
  const address = url?.value ?? url?.at?.text;
  const urlDialect = address === undefined ? undefined : matrix.dialectAt(address);
  const host = address === undefined ? '' : hostIn(address);
  const isHostKnown = dialect !== undefined || urlDialect !== undefined || isLiteral(host);
  const assumed =
    kind === 'config' || isHostKnown ? undefined : likelyHost(model?.value ?? '', url?.fallback ?? '', matrix);
  const stated = dialect ? matrix.dialect(dialect.value) : (urlDialect ?? assumed ?? matrix.generic);
  const adapterId = adapter ? asAdapterId(adapter.value) : stated && mainAdapterOf(stated);
  const found = stated && adapterId && matrix.resolve(stated, adapterId, model?.value);
  const fallback = (): ResolvedCapabilities =>
    matrix.resolve(matrix.generic, adapterId ?? mainAdapterOf(matrix.generic), undefined) as ResolvedCapabilities;
  // A request that reaches a known host on a protocol that we do not list for it is checked against the protocol alone.
  const isResolved = kind === 'config' ? found !== undefined && (isHostKnown || !url) : adapterId !== undefined;
  return {
    capabilities: found ? inRegion(found, host) : fallback(),
    isResolved,
    isAssumed: found !== undefined && assumed !== undefined && assumed.id !== defaultDialect,
    urlDialect,
  };
}
