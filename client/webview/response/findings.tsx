import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../../shared/ide';
import { asTexts, defineMessages } from '../../../shared/ide';
import { SourceLink, selectsOnClick } from './actions';
import { act } from './host';
import { Icon } from './icon';
import { SEVERITIES } from './labels';

const texts = asTexts(
  defineMessages('panel-findings', {
    findings: 'Findings',
    openDocs: 'Open the docs',
    showMore: { one: 'Show {count} more finding', other: 'Show {count} more findings' },
    moreInJson: { one: 'The JSON has {count} more finding.', other: 'The JSON has {count} more findings.' },
  }),
);

const SHOWN_AT_FIRST = 4;

export function Findings({ findings, count }: { findings: Finding[]; count: number }): VNode | null {
  const [isExpanded, setExpanded] = useState(false);
  if (count === 0) return null;
  const shown = isExpanded ? findings : findings.slice(0, SHOWN_AT_FIRST);
  const more = { count: count - shown.length };
  return (
    <section class="findings" aria-label={texts.findings()}>
      <ul>
        {shown.map(({ severity, message, code, rule, range, related }, index) => (
          <li key={index} class={severity} {...selectsOnClick(range)}>
            <Icon name={severity} label={SEVERITIES[severity]()} />
            <div class="grow">
              <p>{message}</p>
              <p class="where row">
                <button
                  type="button"
                  class="link"
                  title={texts.openDocs()}
                  onClick={() => act('explain', { code, rule })}
                >
                  {rule ?? code}
                </button>
                <SourceLink range={range} />
              </p>
              {related?.map((place, at) => (
                <p key={at} class="related">
                  {place.message} <SourceLink range={place.range} />
                </p>
              ))}
            </div>
          </li>
        ))}
      </ul>
      {shown.length < findings.length && (
        <button type="button" class="link" onClick={() => setExpanded(true)}>
          {texts.showMore(more)}
        </button>
      )}
      {isExpanded && shown.length < count && <p class="muted">{texts.moreInJson(more)}</p>}
    </section>
  );
}
