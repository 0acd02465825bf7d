import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asTexts, defineMessages, VERDICT_LABELS, type Verdict } from '../../../shared/ide';
import type { ResponseRow, Totals } from '../../views';
import { act, useQuery } from './host';
import { Icon } from './icon';
import { entriesOf, number, VERDICT_ICONS } from './labels';
import { VirtualList } from './virtual-list';

const texts = asTexts(
  defineMessages('panel-responses', {
    responses: 'Responses',
    count: { one: '{count} response', other: '{count} responses' },
    tokens: 'Tokens',
    totalTokens: '{input} tokens in, {output} out',
    filter: 'Filter responses',
    compare: 'Compare',
    compareHint: 'Mark two responses to compare them',
    noMatch: 'No response matches.',
  }),
);

function ResponseLine({ index, verdict, model, summary, tokens }: ResponseRow): VNode {
  return (
    <>
      <Icon name={VERDICT_ICONS[verdict]} label={VERDICT_LABELS[verdict]} />
      <span class="ordinal">{index + 1}</span>
      <span class="name one-line">{model || VERDICT_LABELS[verdict]}</span>
      <span class="grow one-line muted">{summary}</span>
      {tokens !== undefined && (
        <span class="figure" title={texts.tokens()}>
          {number(tokens)}
        </span>
      )}
    </>
  );
}

export function ResponseList(props: { totals: Totals; current: number; onChoose(response: number): void }): VNode {
  const { totals } = props;
  const [text, setText] = useState('');
  const [verdict, setVerdict] = useState<Verdict>();
  const [offset, setOffset] = useState(0);
  const [checked, setChecked] = useState<number[]>([]);
  const page = useQuery('responses', { text, verdict, offset });
  const [left, right] = checked;

  function choose({ index, range }: ResponseRow): void {
    props.onChoose(index);
    void act('select', range);
  }

  /** A third mark takes the place of the oldest. */
  function toggle(index: number): void {
    setChecked(checked.includes(index) ? checked.filter((other) => other !== index) : [...checked, index].slice(-2));
  }

  return (
    <nav class="responses" aria-label={texts.responses()}>
      <div class="totals row">
        <h2 class="grow">{texts.count({ count: totals.responses })}</h2>
        <span class="muted">{texts.totalTokens({ input: totals.inputTokens, output: totals.outputTokens })}</span>
      </div>
      <div class="chips">
        {entriesOf(VERDICT_LABELS)
          .filter(([each]) => totals.verdicts[each] || each === verdict)
          .map(([each, label]) => (
            <button
              key={each}
              type="button"
              aria-pressed={each === verdict}
              onClick={() => setVerdict(each === verdict ? undefined : each)}
            >
              <Icon name={VERDICT_ICONS[each]} />
              {label} <b>{number(totals.verdicts[each] ?? 0)}</b>
            </button>
          ))}
      </div>
      <div class="row">
        <input
          class="grow"
          type="text"
          aria-label={texts.filter()}
          placeholder={texts.filter()}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <button
          type="button"
          class="primary"
          title={texts.compareHint()}
          disabled={right === undefined}
          onClick={() => left !== undefined && right !== undefined && act('compare', left, right)}
        >
          {texts.compare()}
        </button>
      </div>
      {page?.total === 0 && <p class="empty muted">{texts.noMatch()}</p>}
      {page && page.total > 0 && (
        <VirtualList
          key={`${verdict} ${text}`}
          label={texts.responses()}
          page={page}
          onScroll={setOffset}
          current={props.current}
          onChoose={choose}
          checks={{ indexes: checked, toggle }}
          renderRow={ResponseLine}
        />
      )}
    </nav>
  );
}
