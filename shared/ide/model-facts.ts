// What a hover and the matrix view say of a model, as plain text.
import { defineMessages, joinWithCommas, type Message, render } from '../base/message';
import type { Rates } from '../catalog/price';
import { dollars } from '../catalog/wording';
import type { ModelRow } from './model-rows';

const messages = defineMessages('model-fact', {
  serves: 'Stands for: {model}',
  current: 'State: current',
  unknownState: 'State: unknown',
  price: 'Price: {input} for input and {output} for output, for a million tokens',
  makersPrice: 'Price at {maker}: {input} for input and {output} for output, for a million tokens',
  workspacePrice: 'Your price: {input} for input and {output} for output, for a million tokens',
  unknownPrice: 'Price: unknown',
  tier: 'Above {tokens} tokens of input: {input} for input and {output} for output',
  offPeak: 'Outside peak hours: {input} for input and {output} for output',
  cacheRead: 'Cache: {read} to read',
  cache: 'Cache: {read} to read and {write} to write',
  context: 'Context: {tokens} tokens',
  maxOutput: 'Output: up to {tokens} tokens',
  inputs: 'Input: {kinds}',
  thinking: 'Thinking: {value}',
  efforts: 'Efforts: {value}',
  budget: 'Budget: {value}',
  history: 'History: {value}',
  fields: 'Fields: {value}',
  noFields: 'Fields: none',
  unknown: 'unknown',
  source: 'Source: {source}',
  checkedSource: 'Source: {source} ({confidence}), checked {checked}',
});

const inputKinds = defineMessages('input-kind', { text: 'text', image: 'images' });

const inDollars = ({ input, output }: Rates): Record<'input' | 'output', string> => ({
  input: dollars(input),
  output: dollars(output),
});

/** `toLocaleString` would load the locale data, which takes longer than all the rest of a hover. */
const grouped = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');

function headlineOf({ dialect, maker }: ModelRow, price: NonNullable<ModelRow['price']>): Message {
  if (price.source === 'workspace') return messages.workspacePrice(inDollars(price));
  return price.dialect === dialect
    ? messages.price(inDollars(price))
    : messages.makersPrice({ maker, ...inDollars(price) });
}

function cacheOf({ cacheRead, cacheWrite }: Rates): Message | undefined {
  if (cacheRead === undefined) return undefined;
  const read = dollars(cacheRead);
  return cacheWrite === undefined ? messages.cacheRead({ read }) : messages.cache({ read, write: dollars(cacheWrite) });
}

function pricesOf(row: ModelRow): (Message | undefined)[] {
  const { price } = row;
  if (!price) return [messages.unknownPrice()];
  return [
    headlineOf(row, price),
    ...(price.tiers ?? []).map((tier) => messages.tier({ tokens: grouped(tier.above), ...inDollars(tier) })),
    price.offPeak && messages.offPeak(inDollars(price.offPeak)),
    cacheOf(price),
  ];
}

function limitsOf({ context, maxOutput, inputs }: ModelRow): (Message | undefined)[] {
  return [
    context ? messages.context({ tokens: grouped(context) }) : undefined,
    maxOutput ? messages.maxOutput({ tokens: grouped(maxOutput) }) : undefined,
    inputs && messages.inputs({ kinds: joinWithCommas(inputs.map((kind) => render(inputKinds[kind]()))) }),
  ];
}

function controlsOf(row: ModelRow): Message[] {
  const cells = (['thinking', 'efforts', 'budget', 'history'] as const).map((key) =>
    messages[key]({ value: row[key] || render(messages.unknown()) }),
  );
  return [...cells, row.fields ? messages.fields({ value: row.fields }) : messages.noFields()];
}

/** One line for each fact. A retirement is not among them, as it stands out above them. */
export function factsOf(row: ModelRow): string[] {
  const state = row.status === 'current' ? messages.current() : messages.unknownState();
  const facts = [
    row.serves ? messages.serves({ model: row.serves }) : undefined,
    row.retirement ? undefined : state,
    ...pricesOf(row),
    ...limitsOf(row),
    ...controlsOf(row),
  ];
  return [...facts.flatMap((fact) => (fact ? render(fact) : [])), ...row.notes];
}

export const sourceLineOf = ({ source, confidence, checked }: ModelRow): string =>
  source && render(checked ? messages.checkedSource({ source, confidence, checked }) : messages.source({ source }));
