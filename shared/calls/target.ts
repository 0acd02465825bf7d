import { generic } from '../catalog/dialects/generic';
import { makerFor, modelKey, undated } from '../catalog/makers';
import { type Matrix, mainAdapterOf, type ResolvedCapabilities } from '../catalog/matrix';
import type { Dialect } from '../catalog/types';
import { hostIn, isLocalUrl } from '../catalog/url';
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
  /** The URL is on the user's own machine. */
  isLocal: boolean;
}

/** False for a host such as `${HOST}` or `{{base}}`. */
const isLiteral = (host: string): boolean => /^[\w.:[\]-]+$/.test(host);

/** `dialect: openai` is right beside an Azure URL, and `generic` beside that of a host whose fields are not all known. */
function readsFieldsOf(host: Dialect | undefined, written: Dialect | undefined): boolean {
  if (!host || !written) return false;
  if (host.resells?.includes(written.id)) return true;
  return written.id === generic.id && Object.values(host.endpoints).some(({ hasOtherFields }) => hasOtherFields);
}

function inRegion(capabilities: ResolvedCapabilities, host: string): ResolvedCapabilities {
  const { regions } = capabilities.dialect;
  return regions && Object.hasOwn(regions, host) ? { ...capabilities, ...regions[host] } : capabilities;
}

/** An id with a prefix or a tag is spelled for some other host. */
const isBare = (model: string): boolean => /^[\w.-]+$/.test(model);

/** The maker whose id this one misspells. An open model's name varies from host to host, and so proves nothing. */
function misspelledMaker(model: string, usual: Dialect | undefined, matrix: Matrix): Dialect | undefined {
  const maker = usual ?? matrix.dialect(makerFor(modelKey(model))?.id);
  const meant = maker && isBare(model) ? matrix.nearMissOn(maker, model) : undefined;
  if (!meant) return undefined;
  // Many hosts and tools write "claude-haiku-4.5". That is no typo, but a model that has ended is gone there too.
  const isRespelled = undated(modelKey(model)) === undated(modelKey(meant.id));
  if (!usual && isRespelled && !matrix.stateOf(meant).isUrgent) return undefined;
  const isServedSo = (host: Dialect): boolean => matrix.offering(host, model)?.floor?.isCurrent !== false;
  return usual || (!meant.model?.isOpenWeight && !matrix.hostsOf(model).some(isServedSo)) ? maker : undefined;
}

/** The host that an unreadable URL falls back to, if it serves the model, or else the model's maker. Behind a gateway, none. */
function likelyHost({ model, url, defaultDialect }: CallSite, matrix: Matrix): Dialect | undefined {
  const id = model?.value;
  const usual = matrix.dialectAt(url?.fallback ?? '');
  if (id === undefined || (url?.fallback && !usual)) return undefined;
  if (usual && matrix.offering(usual, id)?.isListed) return usual;
  return (
    matrix.makerOf(id) ?? matrix.spellerOf(id) ?? misspelledMaker(id, usual ?? matrix.dialect(defaultDialect), matrix)
  );
}

export function targetOf(site: CallSite, matrix: Matrix): Target {
  const { kind, adapter, dialect, model, url, defaultDialect } = site;
  const address = url?.value ?? url?.at?.text;
  const urlDialect = address === undefined ? undefined : matrix.dialectAt(address);
  const host = address === undefined ? '' : hostIn(address);
  const isHostKnown = dialect !== undefined || urlDialect !== undefined || isLiteral(host);
  const assumed = kind === 'config' || isHostKnown ? undefined : likelyHost(site, matrix);
  const written = matrix.dialect(dialect?.value);
  const stated = dialect && !readsFieldsOf(urlDialect, written) ? written : (urlDialect ?? assumed ?? matrix.generic);
  const adapterId = adapter ? asAdapterId(adapter.value) : stated && mainAdapterOf(written ?? stated);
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
    isLocal: url !== undefined && isLocalUrl(address ?? url.fallback ?? ''),
  };
}
