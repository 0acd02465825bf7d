import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AdapterId } from '../../../shared/ide';
import { VERDICT_LABELS } from '../../../shared/ide';
import type { ResponseView } from '../../views';
import { ClippedNote, CopyButton, OpenButton } from './actions';
import { Blocks } from './blocks';
import { EventList } from './event-list';
import { Findings } from './findings';
import { act, ask, useQuery } from './host';
import { Icon } from './icon';
import { Json } from './json';
import { number, PROTOCOLS, VERDICT_ICONS } from './labels';
import { Strip } from './strip';
import { Tabs } from './tabs';
import { UsageBar } from './usage-bar';

function Fact({
  name,
  value,
  native,
}: {
  name: string;
  value?: string | number | null;
  native?: string | null;
}): VNode {
  return (
    <div hidden={!value}>
      <dt>{name}</dt>
      <dd>
        {value}
        {native && <code title="The provider's own word">{native}</code>}
      </dd>
    </div>
  );
}

function Header({ view, count }: { view: ResponseView; count: number }): VNode {
  const finish = view.finish_reason ?? (view.verdict === 'no-response' ? undefined : 'none');
  return (
    <div class="verdict">
      <div class="row">
        <Icon name={VERDICT_ICONS[view.verdict]} />
        <h1 class="grow" aria-live="polite">
          {VERDICT_LABELS[view.verdict]}
        </h1>
        {count > 1 && <span class="muted">{`${number(view.index + 1)} of ${number(count)}`}</span>}
      </div>
      <dl class="facts">
        <Fact name="Protocol" value={PROTOCOLS[view.adapter as AdapterId]} />
        <Fact name="Model" value={view.model} />
        <Fact name="Finish" value={finish} native={view.native_finish_reason} />
        <Fact name="HTTP" value={view.status} />
      </dl>
    </div>
  );
}

function NormalizedJson({ response }: { response: number }): VNode | null {
  const json = useQuery('json', { response });
  if (!json) return null;
  return (
    <>
      <Json json={json} />
      {json.isClipped && <ClippedNote subject={{ what: 'json', response }} />}
    </>
  );
}

/** State that belongs to one response, and is `initial` again for the next. */
function useStateFor<Value>(response: number, initial: Value): [Value, (value: Value) => void] {
  const [state, setState] = useState({ response, value: initial });
  return [state.response === response ? state.value : initial, (value) => setState({ response, value })];
}

export function Response({ index, count }: { index: number; count: number }): VNode | null {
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
    <main class="response">
      <Header view={view} count={count} />
      <Findings key={response} findings={view.findings} count={view.findingCount} />
      <div class="pictures">
        {view.usage && <UsageBar usage={view.usage} />}
        {view.eventCount > 1 && <Strip view={view} current={event} onChoose={selectEvent} />}
      </div>
      <Tabs
        tabs={[
          {
            name: 'Reply',
            actions: view.hasTurn && (
              <CopyButton subject={{ what: 'turn', response, index: 0 }} what="turn to send back" text="Copy turn" />
            ),
            content: <Blocks key={response} view={view} onMore={() => setBatches(batches + 1)} />,
          },
          {
            name: 'JSON',
            actions: (
              <>
                <CopyButton subject={{ what: 'json', response }} what="JSON" />
                <OpenButton subject={{ what: 'json', response }} what="JSON" />
              </>
            ),
            content: <NormalizedJson response={response} />,
          },
          {
            name: 'Events',
            badge: number(view.eventCount),
            content: <EventList key={response} response={response} current={event} onChoose={selectEvent} />,
          },
        ]}
      />
    </main>
  );
}
