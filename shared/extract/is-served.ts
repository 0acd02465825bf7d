import type { CallSite } from '../calls/call-site';
import { describes, type Matrix } from '../catalog/matrix';
import { asAdapterId } from '../protocols/registry';

/**
 * Whether the host serves a call's model on the protocol that we predict. If not, the tool may well choose another,
 * so the call is left alone, and its id is checked where it is written.
 */
export function isServed({ adapter, dialect, model, url }: CallSite, matrix: Matrix): boolean {
  const id = model?.value ?? '';
  const host = matrix.dialect(dialect?.value) ?? (url?.value ? matrix.dialectAt(url.value) : matrix.makerOf(id));
  const protocol = asAdapterId(adapter?.value);
  if (!host || !protocol) return true;
  const isElsewhere = matrix.familiesOf(host, id).some((family) => family.nowhereElse && !describes(family, protocol));
  return host.endpoints[protocol] !== undefined && !isElsewhere;
}
