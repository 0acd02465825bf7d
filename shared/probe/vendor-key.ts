import { DIALECTS } from '../catalog/dialects';
import { hasBlanks } from '../catalog/url';

/** HTTPS on its own port, and nothing that two URL parsers could read as different hosts. */
const PLAIN_HOST = /^https:\/\/([a-z\d.-]+)(?::443)?(?:\/|$)/;

/**
 * The variable whose key may go to a URL without the user naming it. Only the built-in list of exact hosts counts:
 * - A config's `dialect` and a workspace's gateways may come from a cloned repository.
 * - Anyone can own a host that matches a pattern, such as `*:11434`.
 * - Where each customer has a URL, its owner may see the key or pass it on.
 */
export function vendorKeyVariable(url: string): string | undefined {
  const host = PLAIN_HOST.exec(url)?.[1];
  const vendor = DIALECTS.find(({ hosts }) => host !== undefined && hosts.includes(host));
  const isPerCustomer = Object.values(vendor?.endpoints ?? {}).some(({ baseUrl = '' }) => hasBlanks(baseUrl));
  return isPerCustomer ? undefined : vendor?.keyVariable;
}
