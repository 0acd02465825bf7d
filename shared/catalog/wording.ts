// Sentences about a model's end and its price, for findings, fixes and hovers alike.
import { defineMessages, type Message, render } from '../base/message';
import { catalogDate } from './floor';
import { currentDay, isCatalogOld, type ModelState } from './lifecycle';
import type { Offering } from './offering';
import type { Rates } from './price';

const ends = defineMessages('model-end', {
  retired: '{model} is retired, so calls to it may fail.',
  retiredOn: '{model} was retired on {date}, so calls to it may fail.',
  retiring: '{model} will be retired.',
  retiringOn: '{model} will be retired on {date}, and calls to it will fail from then on.',
  rerouted: '{model} is retired, and its calls are rerouted to {target}, which may behave and cost differently.',
  reroutedOn:
    '{model} was retired on {date}, and its calls are rerouted to {target}, which may behave and cost differently.',
  reroutingOn: '{model} will be retired on {date}, and its calls will be rerouted to {target}.',
  makerRetired: '{maker} has retired {model}.',
  makerRetiredOn: '{maker} retired {model} on {date}.',
  makerRetiring: '{maker} will retire {model}.',
  makerRetiringOn: '{maker} will retire {model} on {date}.',
  alias: '{alias} stands for {model}.',
});

const prices = defineMessages('model-price', {
  change:
    'The price of a million tokens changes from {input} to {nextInput} for input, and from {output} to {nextOutput} for output.',
  same: 'The price stays the same.',
});

const catalog = defineMessages('catalog', {
  old: 'The model catalogue is from {date}, so it may lack newer models, prices and retirements. Update llm-dialect.',
});

export const oldCatalogNote = (today: string = currentDay()): string | undefined =>
  isCatalogOld(today) ? render(catalog.old({ date: catalogDate() })) : undefined;

function endOf(model: string, maker: string, { status, date, retirement, isMakers }: ModelState): Message {
  if (isMakers) {
    const id = status === 'retiring' ? 'makerRetiring' : 'makerRetired';
    return date ? ends[`${id}On`]({ maker, model, date }) : ends[id]({ maker, model });
  }
  const target = retirement?.isRerouted ? retirement.successor : undefined;
  if (target && date) return ends[status === 'retiring' ? 'reroutingOn' : 'reroutedOn']({ model, date, target });
  if (target && status === 'rerouted') return ends.rerouted({ model, target });
  const id = status === 'retiring' ? status : 'retired';
  return date ? ends[`${id}On`]({ model, date }) : ends[id]({ model });
}

/** For an offering whose state has a retirement. */
export function describeEnd({ id, served, model }: Offering, state: ModelState): [Message, Message?] {
  const end = endOf(served ?? id, model?.maker.name ?? '', state);
  return served === undefined ? [end] : [end, ends.alias({ alias: id, model: served })];
}

/** "$2.50", "$10" and "$0.075". */
export function dollars(amount: number): string {
  const exact = String(Number(amount.toPrecision(4)));
  return `$${/\.\d$/.test(exact) ? `${exact}0` : exact}`;
}

/** "$2.50/$10": a million tokens of input, and of output. */
export const shortPrice = ({ input, output }: Rates): string => `${dollars(input)}/${dollars(output)}`;

/** Nothing unless both prices are known. */
export function describePriceChange({ price }: Offering, { price: next }: Offering): Message | undefined {
  if (!price || !next) return undefined;
  if (price.input === next.input && price.output === next.output) return prices.same();
  return prices.change({
    input: dollars(price.input),
    nextInput: dollars(next.input),
    output: dollars(price.output),
    nextOutput: dollars(next.output),
  });
}
