import { defineMessages } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { shortPrice } from '../../catalog/wording';
import type { FixIntent } from '../engine/rule';

const titles = defineMessages('switch-model', {
  plain: 'Switch to {model}',
  keepOff: 'Switch to {model}, and keep thinking off',
  plainPriced: 'Switch to {model} ({price} → {nextPrice})',
  keepOffPriced: 'Switch to {model} ({price} → {nextPrice}), and keep thinking off',
});

/**
 * The ways to move a call to another model on its host, best first. The best keeps what the call does:
 * gpt-4o does not think, and gpt-6-luna refuses its temperature and its tools unless thinking is turned off.
 */
export function switchesTo(call: ResolvedCall, model: string): FixIntent[] {
  const { dialect, adapter, offering } = call.capabilities;
  const next = call.matrix.resolve(dialect, adapter, model);
  const [price, nextPrice] = [offering, next?.offering].map((each) => each?.price && shortPrice(each.price));
  const titleOf = (id: 'plain' | 'keepOff'): FixIntent['title'] =>
    price && nextPrice && price !== nextPrice
      ? titles[`${id}Priced`]({ model, price, nextPrice })
      : titles[id]({ model });

  const options = offering && call.matrix.stateOf(offering).retirement?.successorOptions;
  const set = Object.fromEntries(
    Object.entries(options ?? {}).filter(([setting]) => next?.bindings.some((each) => each.setting === setting)),
  );
  const mayStart = next?.thinking === 'on' || next?.thinking === 'optional';
  const keepsOff = mayStart && call.thinks === false && call.isAbsent('mode') && call.isAbsent('effort');
  return [
    ...(keepsOff ? [{ title: titleOf('keepOff'), model, set: { ...set, mode: 'disabled' } }] : []),
    { title: titleOf('plain'), model, set },
  ];
}
