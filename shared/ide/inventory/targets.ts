import type { Matrix } from '../../catalog/matrix';
import { shortPrice } from '../../catalog/wording';
import type { ModelFacts } from './places';

export interface MigrationTarget {
  model: string;
  shortPrice?: string;
}

/** The live models of a model's host, with the vendor's replacement first. */
export function migrationTargets(
  { model, dialect }: Pick<ModelFacts, 'model' | 'dialect'>,
  matrix: Matrix,
): MigrationTarget[] {
  const host = matrix.dialect(dialect ?? undefined) ?? matrix.makerOf(model) ?? matrix.generic;
  const offering = matrix.offering(host, model);
  // A host that serves any model lists none.
  const listed = matrix.modelsOf(host);
  const ids = listed.length > 0 || !offering?.original ? listed : matrix.modelsOf(offering.original.dialect);
  const successor = offering && matrix.successorOf(offering)?.id;
  return [...new Set([...(successor ? [successor] : []), ...ids])]
    .filter((id) => id !== model)
    .map((id) => {
      const price = matrix.priceOf(id, host);
      return { model: id, shortPrice: price && shortPrice(price) };
    });
}
