import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asTexts, costNotes, defineMessages, totalCostText, VERDICT_LABELS } from '../../../shared/ide';
import type { ResponseFilter } from '../../protocol';
import type { HeadingRow, ResponseRow, Totals } from '../../views';
import { act, useQuery } from './host';
import { Icon, type IconName } from './icon';
import { entriesOf, number, RUN_TEXTS, sizeOf, titleOf, VERDICT_ICONS } from './labels';
import type { ChangeView, ViewState } from './view-state';
import { VirtualList } from './virtual-list';

const texts = asTexts(
  defineMessages('panel-responses', {
    responses: 'Responses',
    count: { one: '{count} response', other: '{count} responses' },
    tokens: 'Tokens',
    totalTokens: '{input} tokens in, {output} out',
    totalTokensWithCache: '{input} tokens in ({percent}% from the cache), {output} out',
    filter: 'Filter responses',
    compare: 'Compare',
    compareHint: 'Mark two responses to compare them',
    noMatch: 'No response matches.',
    retry: 'retry',
    branch: 'branch',
    subagent: 'subagent',
  }),
);

function HeadingLine({ heading }: HeadingRow): VNode {
  const { misses, cost } = heading;
  return (
    <>
      <b class="one-line">{titleOf(heading)}</b>
      <span class="grow one-line muted">{sizeOf(heading)}</span>
      {misses > 0 && <Icon name="miss" label={RUN_TEXTS.misses({ count: misses })} />}
      <b class="figure">{cost}</b>
    </>
  );
}

function ResponseLine({
  number: ordinal,
  verdict,
  model,
  summary,
  tokens,
  cost,
  isCacheMiss,
  role,
}: ResponseRow): VNode {
  return (
    <>
      <Icon name={VERDICT_ICONS[verdict]} label={VERDICT_LABELS[verdict]()} />
      <span class="ordinal">{ordinal}</span>
      {role && <span class="tag">{texts[role]()}</span>}
      {model !== undefined && <span class="name one-line">{model || VERDICT_LABELS[verdict]()}</span>}
      <span class="grow one-line muted">{summary}</span>
      {isCacheMiss && <Icon name="miss" label={RUN_TEXTS.miss()} />}
      <span class="figure" title={cost ? undefined : texts.tokens()}>
        {cost ?? (tokens === undefined ? '' : number(tokens))}
      </span>
    </>
  );
}

function TotalsLines({ totals: { responses, usage } }: { totals: Totals }): VNode {
  const tokens = { input: usage.input_tokens, output: usage.output_tokens };
  const percent = Math.floor(100 * usage.cache_hit_rate);
  return (
    <div class="totals">
      <div class="row">
        <h2 class="grow">{texts.count({ count: responses })}</h2>
        <b>{totalCostText(usage)}</b>
      </div>
      <p class="muted">
        {percent > 0 ? texts.totalTokensWithCache({ ...tokens, percent }) : texts.totalTokens(tokens)}
      </p>
      {usage.priced_calls > 0 && <p class="muted">{costNotes(usage)}</p>}
    </div>
  );
}

function Chip(props: { icon: IconName; label: string; count?: number; isOn?: boolean; onClick(): void }): VNode | null {
  const { icon, label, count = 0, isOn = false, onClick } = props;
  if (count === 0 && !isOn) return null;
  return (
    <button type="button" aria-pressed={isOn} onClick={onClick}>
      <Icon name={icon} />
      {label} <b>{number(count)}</b>
    </button>
  );
}

interface Props {
  totals: Totals;
  view: ViewState;
  change: ChangeView;
  current?: number;
  /** Of the current response's row. */
  position?: number;
}

export function ResponseList({ totals, view: { filter, marked }, change, current, position }: Props): VNode {
  const [offset, setOffset] = useState(0);
  const page = useQuery('responses', { ...filter, offset });
  const [left, right] = marked;
  const narrow = (part: Partial<ResponseFilter>): void => change({ filter: { ...filter, ...part } });

  function choose(row: ResponseRow | HeadingRow): void {
    if ('heading' in row) return;
    change({ chosen: row.index });
    void act('select', row.range);
  }

  /** A third mark takes the place of the oldest. */
  function toggle(index: number): void {
    change({
      marked: marked.includes(index) ? marked.filter((other) => other !== index) : [...marked, index].slice(-2),
    });
  }

  return (
    <nav class="responses" aria-label={texts.responses()}>
      <TotalsLines totals={totals} />
      <div class="chips">
        {entriesOf(VERDICT_LABELS).map(([verdict, label]) => (
          <Chip
            key={verdict}
            icon={VERDICT_ICONS[verdict]}
            label={label()}
            count={totals.verdicts[verdict]}
            isOn={verdict === filter.verdict}
            onClick={() => narrow({ verdict: verdict === filter.verdict ? undefined : verdict })}
          />
        ))}
        <Chip
          icon="miss"
          label={RUN_TEXTS.miss()}
          count={totals.misses}
          isOn={filter.onlyMisses}
          onClick={() => narrow({ onlyMisses: !filter.onlyMisses })}
        />
      </div>
      <div class="row">
        <input
          class="grow"
          type="text"
          aria-label={texts.filter()}
          placeholder={texts.filter()}
          value={filter.text}
          onInput={({ currentTarget }) => narrow({ text: currentTarget.value })}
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
          key={JSON.stringify(filter)}
          label={texts.responses()}
          page={page}
          onScroll={setOffset}
          current={current}
          reveal={position}
          onChoose={choose}
          checks={{ indexes: marked, toggle }}
          renderRow={(row) => ('heading' in row ? HeadingLine(row) : ResponseLine(row))}
        />
      )}
    </nav>
  );
}
