import { defineMessages, render } from '../../base/message';
import { shortPrice } from '../../catalog/wording';
import type { ModelFacts, ModelPlace } from './places';

const states = defineMessages('model-state', {
  current: 'current',
  unknown: 'unknown',
  retired: 'retired',
  retiredOn: 'retired {date}',
  rerouted: 'rerouted',
  reroutedOn: 'rerouted {date}',
  retiring: 'end announced',
  retiringOn: 'ends {date}',
  byMaker: '(by its maker)',
});

/** One model on one host, with all its uses. */
export interface UsedModel<Place> extends ModelFacts {
  /** The status with its date, in words. */
  state: string;
  /** A million tokens of input and of output, as in "$2.50/$10". */
  shortPrice?: string;
  uses: Place[];
}

function stateOf({ status, date, isMakersDate }: ModelFacts): string {
  const state =
    date && status !== 'current' && status !== 'unknown' ? states[`${status}On`]({ date }) : states[status]();
  return render(state, isMakersDate ? states.byMaker() : undefined);
}

const ORDER: ModelFacts['status'][] = ['retired', 'rerouted', 'retiring', 'unknown', 'current'];

function worstFirst(a: UsedModel<unknown>, b: UsedModel<unknown>): number {
  const endOf = ({ status, date }: ModelFacts): number => (status === 'retiring' && date ? Date.parse(date) : 0);
  return (
    Number(b.isUrgent ?? false) - Number(a.isUrgent ?? false) ||
    ORDER.indexOf(a.status) - ORDER.indexOf(b.status) ||
    endOf(a) - endOf(b) ||
    b.uses.length - a.uses.length ||
    (a.model < b.model ? -1 : 1)
  );
}

/** Groups the uses among some places by model and host, worst first. */
export function usedModels<Place extends ModelPlace>(places: Place[]): UsedModel<Place>[] {
  const groups = Map.groupBy(
    places.filter(({ role }) => role === 'use'),
    ({ dialect, model, status }) => `${dialect} ${model} ${status}`,
  );
  return [...groups.values()]
    .map((uses): UsedModel<Place> => {
      const { model, dialect, status, date, isMakersDate, isUrgent, successor, price } = uses[0] as Place;
      const facts = { model, dialect, status, date, isMakersDate, isUrgent, successor, price };
      return { ...facts, state: stateOf(facts), shortPrice: price && shortPrice(price), uses };
    })
    .sort(worstFirst);
}
