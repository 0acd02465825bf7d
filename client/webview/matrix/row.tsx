import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { asTexts, defineMessages, type MatrixPage } from '../../../shared/ide';

const texts = asTexts(
  defineMessages('matrix-row', {
    model: 'Model',
    price: 'Price',
    priceHint: 'US dollars for a million tokens of input, and of output',
    thinking: 'Thinking',
    thinkingLabel: 'Thinking:',
    context: 'Context',
    maxOutput: 'Output',
    retired: 'retired',
    rerouted: 'rerouted',
    retiring: 'retiring',
    endsOn: 'ends {date}',
    makerRetired: 'retired by its maker',
    makerRetiring: 'its maker will retire it',
    unknown: 'unknown',
  }),
);

type Entry = MatrixPage['rows'][number];

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

function endOf({ status, date, isMakersDate }: Entry): string | undefined {
  if (status === 'current' || status === 'unknown') return undefined;
  if (isMakersDate) return status === 'retiring' ? texts.makerRetiring() : texts.makerRetired();
  return status === 'retiring' && date ? texts.endsOn({ date }) : texts[status]();
}

const orUnknown = (text: string | 0 | undefined): JSX.Element | string =>
  text || <span class="muted">{texts.unknown()}</span>;

export const Headings = (): JSX.Element => (
  <thead>
    <tr>
      <th scope="col">{texts.model()}</th>
      <th scope="col" class="price" title={texts.priceHint()}>
        {texts.price()}
      </th>
      <th scope="col" class="thinking">
        {texts.thinking()}
      </th>
      <th scope="col" class="limit">
        {texts.context()}
      </th>
      <th scope="col" class="limit">
        {texts.maxOutput()}
      </th>
    </tr>
  </thead>
);

export function Row({ row }: { row: Entry }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const end = endOf(row);
  return (
    <tbody>
      <tr>
        <th scope="row">
          <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            <code>{row.model}</code>
          </button>
          <div class="host">
            <span class="muted">{row.host}</span> <span class="muted adapter">{row.adapter}</span>{' '}
            {end && <span class="end">{end}</span>}
          </div>
        </th>
        <td class="price">{orUnknown(row.shortPrice)}</td>
        <td class="thinking">
          <span class="label">{texts.thinkingLabel()} </span>
          {orUnknown(row.thinking)}
          {row.levels.length > 0 && <div class="muted">{row.efforts}</div>}
        </td>
        <td class="limit">{orUnknown(row.context && compact.format(row.context))}</td>
        <td class="limit">{orUnknown(row.maxOutput && compact.format(row.maxOutput))}</td>
      </tr>
      {isOpen && (
        <tr class="details">
          <td>
            <ul>
              {row.details.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </td>
        </tr>
      )}
    </tbody>
  );
}
