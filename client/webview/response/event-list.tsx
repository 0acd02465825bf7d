import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { EventKind } from '../../../shared/ide';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { EventRow } from '../../views';
import { ClippedNote, CopyButton, SourceLink } from './actions';
import { useQuery } from './host';
import { Json } from './json';
import { EVENT_KINDS, entriesOf } from './labels';
import { VirtualList } from './virtual-list';

const texts = asTexts(
  defineMessages('panel-events', {
    events: 'Events',
    event: 'Event {number}',
    time: '{seconds} s',
    selected: 'Selected event',
    copy: 'Copy event',
    filter: 'Filter events',
    found: '{count} found',
    kind: 'Kind of event',
    allKinds: 'All kinds',
    noMatch: 'No event matches.',
    empty: 'No event was read.',
  }),
);

function EventLine({ index, kind, name, added, preview, time }: EventRow): VNode {
  return (
    <>
      <span class="ordinal">{index + 1}</span>
      <span class={`dot kind-${kind}`} role="img" aria-label={EVENT_KINDS[kind]()} />
      <span class="name one-line">{name || EVENT_KINDS[kind]()}</span>
      <code class={`grow one-line ${added ? 'added' : 'muted'}`}>{added || preview}</code>
      {time !== undefined && <span class="figure">{texts.time({ seconds: (time / 1000).toFixed(3) })}</span>}
    </>
  );
}

function EventDetail({ response, event }: { response: number; event: number }): VNode | null {
  const row = useQuery('event', { response, event });
  if (!row) return null;
  const target = { what: 'event', response, index: row.index } as const;
  return (
    <section class={`part kind-${row.kind}`} aria-label={texts.selected()}>
      <div class="row">
        <h2>{texts.event({ number: `${row.index + 1}` })}</h2>
        <span class="grow one-line muted">{row.name}</span>
        <SourceLink range={row.range} />
        <CopyButton target={target} label={texts.copy()} />
      </div>
      <Json json={row.json} />
      {row.json.isClipped && <ClippedNote target={target} />}
    </section>
  );
}

export function EventList(props: { response: number; current?: number; onChoose(event: number): void }): VNode {
  const { response, current } = props;
  const [text, setText] = useState('');
  const [kind, setKind] = useState<EventKind>();
  const [offset, setOffset] = useState(0);
  const page = useQuery('events', { response, text, kind, offset });
  const isFiltered = Boolean(text || kind);
  return (
    <div class="events">
      <div class="row">
        <input
          class="grow"
          type="text"
          aria-label={texts.filter()}
          placeholder={texts.filter()}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <span class="muted" role="status">
          {isFiltered && page && texts.found({ count: page.total })}
        </span>
        <select
          aria-label={texts.kind()}
          onChange={({ currentTarget }) => setKind((currentTarget.value as EventKind) || undefined)}
        >
          <option value="">{texts.allKinds()}</option>
          {entriesOf(EVENT_KINDS).map(([value, label]) => (
            <option key={value} value={value}>
              {label()}
            </option>
          ))}
        </select>
      </div>
      {page?.total === 0 && <p class="empty muted">{isFiltered ? texts.noMatch() : texts.empty()}</p>}
      {page && page.total > 0 && (
        <VirtualList
          key={`${kind} ${text}`}
          label={texts.events()}
          page={page}
          onScroll={setOffset}
          current={current}
          reveal={isFiltered ? undefined : current}
          onChoose={({ index }) => props.onChoose(index)}
          renderRow={EventLine}
        />
      )}
      {current !== undefined && <EventDetail response={response} event={current} />}
    </div>
  );
}
