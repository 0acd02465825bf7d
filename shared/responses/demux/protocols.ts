import { PROTOCOLS } from '../../protocols/registry';
import type { Protocol } from '../../protocols/response-protocol';
import type { ReadOptions } from '../options';

const BUILT_IN: Protocol[] = Object.entries(PROTOCOLS).map(([id, { response }]) => ({ id, ...response }));

export function protocolsFor({ protocols, adapter }: ReadOptions): readonly Protocol[] {
  const all = protocols ? [...protocols, ...BUILT_IN] : BUILT_IN;
  const chosen = adapter ? all.filter(({ id }) => id === adapter) : all;
  if (chosen.length > 0) return chosen;
  throw new RangeError(`Unknown adapter "${adapter}". The adapters are ${all.map(({ id }) => id).join(', ')}.`);
}
