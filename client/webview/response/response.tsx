import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asTexts, costText, defineMessages, VERDICT_LABELS } from '../../../shared/ide';
import type { ResponseView } from '../../views';
import { ClippedNote, CopyButton, OpenButton } from './actions';
import { Blocks } from './blocks';
import { EventList } from './event-list';
import { Findings } from './findings';
import { act, ask, useQuery } from './host';
import { Icon } from './icon';
import { Json } from './json';
import { number, VERDICT_ICONS } from './labels';
import { requestTab } from './request';
import { Strip } from './strip';
import { Tabs } from './tabs';
import { UsageBar } from './usage-bar';

const texts = asTexts(
  defineMessages('panel-response', {
    position: '{number} of {total}',
    stepPosition: 'Step {number} of {total}',
    cost: 'Cost',
    cache: 'Cache',
    compareRequests: 'Compare with previous request',
    protocol: 'Protocol',
    model: 'Model',
    finish: 'Finish',
    noFinish: 'none',
    nativeFinish: 'The finish reason as the provider sent it',
    reply: 'Reply',
    events: 'Events',
    copyTurn: 'Copy turn',
    copyTurnHint: 'Copy turn to send back',
    copyJson: 'Copy JSON',
    openJson: 'Open JSON in an editor',
  }),
);

const CACHE_STATES = asTexts(
  defineMessages('cache-state', {
    hit: '{percent}% read',
    written: 'written',
    'too-short': 'prompt too short',
    changed: 'missed, the prompt changed',
    expired: 'expired',
    missed: 'missed',
  }),
);

const COST_SOURCES = asTexts(
  defineMessages('cost-source', {
    provider: "The provider's own figure",
    workspace: 'An estimate from your workspace prices',
    catalog: 'An estimate from the prices of {date}',
  }),
);

function SummaryField({
  name,
  value,
  native,
  hint,
}: {
  hint?: string;
  name: string;
  value?: string | number | null;
  native?: string | null;
}): VNode {
  return (
    <div hidden={!value} title={hint}>
      <dt>{name}</dt>
      <dd>
        {value}
        {native && <code title={texts.nativeFinish()}>{native}</code>}
      </dd>
    </div>
  );
}

function Header({ view, count }: { view: ResponseView; count: number }): VNode {
  const { cost, step, stepCount, usage } = view;
  const percent = Math.floor((100 * (usage?.cached_input_tokens ?? 0)) / (usage?.input_tokens || 1));
  const position = (stepCount ? texts.stepPosition : texts.position)({
    number: view.number,
    total: stepCount ?? count,
  });
  const finish =
    view.finish_reason ?? (['no-response', 'not-read'].includes(view.verdict) ? undefined : texts.noFinish());
  return (
    <div>
      <div class="verdict-line row">
        <Icon name={VERDICT_ICONS[view.verdict]} />
        <h1 class="grow" aria-live="polite">
          {VERDICT_LABELS[view.verdict]()}
        </h1>
        {count > 1 && <span class="muted">{position}</span>}
      </div>
      <dl class="summary-fields">
        <SummaryField name={texts.protocol()} value={view.protocolName} />
        <SummaryField name={texts.model()} value={view.model} />
        <SummaryField name={texts.finish()} value={finish} native={view.native_finish_reason} />
        <SummaryField name="HTTP" value={view.status} />
        {cost && (
          <SummaryField
            name={texts.cost()}
            value={costText(cost)}
            hint={COST_SOURCES[cost.source]({ date: cost.date ?? '' })}
          />
        )}
        <SummaryField name={texts.cache()} value={step?.cache && CACHE_STATES[step.cache.state]({ percent })} />
      </dl>
      {view.hasPreviousRequest && (
        <button type="button" class="link compare" onClick={() => act('compareWithPreviousRequest', view.index)}>
          <Icon name="diff" />
          {texts.compareRequests()}
        </button>
      )}
    </div>
  );
}

function NormalizedJson({ response }: { response: number }): VNode | null {
  const json = useQuery('json', { response });
  if (!json) return null;
  return (
    <>
      <Json json={json} />
      {json.isClipped && <ClippedNote target={{ what: 'json', response }} />}
    </>
  );
}

/** State that belongs to one response, and is `initial` again for the next. */
function useStateFor<Value>(response: number, initial: Value): [Value, (value: Value) => void] {
  const [state, setState] = useState({ response, value: initial });
  return [state.response === response ? state.value : initial, (value) => setState({ response, value })];
}

interface Props {
  index: number;
  count: number;
  tab?: string;
  onTab(tab: string): void;
}

export function Response({ index, count, tab, onTab }: Props): VNode | null {
  const [batches, setBatches] = useStateFor(index, 1);
  const [event, setEvent] = useStateFor<number | undefined>(index, undefined);
  const view = useQuery('response', { response: index, batches });
  if (!view) return null;
  const response = view.index;

  async function selectEvent(event: number): Promise<void> {
    setEvent(event);
    const row = await ask('event', { response, event });
    if (row) await act('select', row.range);
  }

  return (
    <>
      <Header view={view} count={count} />
      <Findings key={response} findings={view.findings} count={view.findingCount} />
      <div class="pictures">
        {view.usage && <UsageBar usage={view.usage} range={view.usageRange} />}
        {view.eventCount > 1 && <Strip view={view} current={event} onChoose={selectEvent} />}
      </div>
      <Tabs
        chosen={tab}
        onChoose={onTab}
        tabs={[
          {
            id: 'reply',
            name: texts.reply(),
            actions: view.hasTurn && (
              <CopyButton
                target={{ what: 'turn', response, index: 0 }}
                label={texts.copyTurnHint()}
                text={texts.copyTurn()}
              />
            ),
            content: <Blocks key={response} view={view} onMore={() => setBatches(batches + 1)} />,
          },
          {
            id: 'json',
            name: 'JSON',
            actions: (
              <>
                <CopyButton target={{ what: 'json', response }} label={texts.copyJson()} />
                <OpenButton target={{ what: 'json', response }} label={texts.openJson()} />
              </>
            ),
            content: <NormalizedJson response={response} />,
          },
          {
            id: 'events',
            name: texts.events(),
            badge: number(view.eventCount),
            content: <EventList key={response} response={response} current={event} onChoose={selectEvent} />,
          },
          ...(view.request ? [requestTab({ response, request: view.request })] : []),
        ]}
      />
    </>
  );
}
