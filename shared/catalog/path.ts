import { PROTOCOLS } from '../protocols/registry';
import type { ResolvedCapabilities } from './matrix';

/** Where a model answers, after the base URL. */
export function pathOf({ adapter, endpoint }: ResolvedCapabilities, model: string, isStream: boolean): string {
  const { otherPath } = endpoint;
  return otherPath?.ids.includes(model) ? otherPath.path : PROTOCOLS[adapter].request.pathFor(model, isStream);
}
