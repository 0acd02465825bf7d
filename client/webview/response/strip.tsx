import type { VNode } from 'preact';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { ResponseView, Timeline } from '../../views';
import { act } from './host';
import { Icon } from './icon';
import { stepBy } from './keys';
import { duration, EVENT_KINDS, entriesOf, number, SEVERITIES } from './labels';
import './pictures.css';

const texts = asTexts(
  defineMessages('panel-stream', {
    stream: 'Stream',
    events: { one: '{count} event', other: '{count} events' },
    position: 'Position in the stream',
    selectEvent: 'Select an event in the source',
    kinds: 'Kinds of event',
    timing: 'Timing',
    firstToken: 'First token',
    firstTokenHint: 'Counted from the first event in the capture',
    rate: 'Rate',
    tokensPerSecond: '{rate} tokens/s',
    eventsPerSecond: '{rate} events/s',
    stalls: 'Stalls',
    stallSummary: '{count}, longest {longest}',
    noStalls: 'none',
    stall: 'Stall of {duration}',
  }),
);

/** Marks closer than this share of the strip would cover each other, so only the worst of them is drawn. */
const MARK_SPACING = 0.03;

function Timing({ timing: { firstToken, rate, stalls, stallCount } }: Required<Pick<Timeline, 'timing'>>): VNode {
  return (
    <ul class="legend" aria-label={texts.timing()}>
      {firstToken !== undefined && (
        <li title={texts.firstTokenHint()}>
          {texts.firstToken()} <b>{duration(firstToken)}</b>
        </li>
      )}
      {rate && (
        <li>
          {texts.rate()} <b>{texts[`${rate.unit}PerSecond`]({ rate: number(rate.perSecond) })}</b>
        </li>
      )}
      <li>
        {stalls[0] && <span class="dot stall" />}
        {texts.stalls()}{' '}
        <b>
          {stalls[0]
            ? texts.stallSummary({ count: stallCount, longest: duration(stalls[0].duration) })
            : texts.noStalls()}
        </b>
      </li>
    </ul>
  );
}

/** The whole stream from left to right, coloured by kind of event. */
export function Strip(props: { view: ResponseView; current?: number; onChoose(event: number): void }): VNode {
  const { view, current, onChoose } = props;
  const { runs, marks, timing } = view.timeline;
  const count = view.eventCount;
  const at = (event: number): { left: string } => ({ left: `${(100 * event) / count}%` });
  const spaced = marks.filter(
    ({ event }, index) => !marks.slice(0, index).some((worse) => Math.abs(worse.event - event) / count < MARK_SPACING),
  );

  function onClick({ clientX, currentTarget }: MouseEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    onChoose(Math.max(0, Math.min(count - 1, Math.floor((count * (clientX - left)) / width))));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const target = stepBy(event, current ?? -1, count, Math.ceil(count / 10));
    if (target !== undefined) onChoose(target);
  }

  return (
    <section class="picture" aria-label={texts.stream()}>
      <div class="row">
        <h2 class="grow">{texts.stream()}</h2>
        <span class="muted">{texts.events({ count })}</span>
      </div>
      <div class="strip">
        <div
          class="bar"
          role="slider"
          tabIndex={0}
          aria-label={texts.position()}
          aria-valuemin={1}
          aria-valuemax={count}
          aria-valuenow={(current ?? 0) + 1}
          title={texts.selectEvent()}
          onClick={onClick}
          onKeyDown={onKeyDown}
        >
          {runs.map(({ kind, length }, index) => (
            <span key={index} class={`kind-${kind}`} style={{ flexGrow: length }} />
          ))}
        </div>
        {current !== undefined && current < count && <span class="cursor" style={at(current + 0.5)} />}
        {timing?.stalls.map(({ event, duration: pause }) => {
          const label = texts.stall({ duration: duration(pause) });
          return (
            <button
              key={event}
              type="button"
              class="mark"
              style={at(event)}
              title={label}
              aria-label={label}
              onClick={() => onChoose(event)}
            >
              <span class="dot stall" />
            </button>
          );
        })}
        {spaced.map(({ event, finding: { severity, code, message, range } }) => (
          <button
            key={`${event} ${code}`}
            type="button"
            class="mark"
            style={at(event + 0.5)}
            title={message}
            aria-label={`${SEVERITIES[severity]()}: ${code}`}
            onClick={() => act('select', range)}
          >
            <Icon name={severity} />
          </button>
        ))}
      </div>
      <ul class="legend" aria-label={texts.kinds()}>
        {entriesOf(EVENT_KINDS)
          .filter(([kind]) => runs.some((run) => run.kind === kind))
          .map(([kind, label]) => (
            <li key={kind}>
              <span class={`dot kind-${kind}`} />
              {label()}
            </li>
          ))}
      </ul>
      {timing && <Timing timing={timing} />}
    </section>
  );
}
