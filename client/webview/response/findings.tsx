import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../../shared/ide';
import { SourceLink, selectsOnClick } from './actions';
import { act } from './host';
import { Icon } from './icon';
import { counted } from './labels';

const SHOWN_AT_FIRST = 4;

export function Findings({ findings, count }: { findings: Finding[]; count: number }): VNode | null {
  const [isExpanded, setExpanded] = useState(false);
  if (count === 0) return null;
  const shown = isExpanded ? findings : findings.slice(0, SHOWN_AT_FIRST);
  const more = counted(count - shown.length, 'more finding');
  return (
    <section class="findings" aria-label="Findings">
      <ul>
        {shown.map(({ severity, message, code, rule, range }, index) => (
          <li key={index} class={severity} {...selectsOnClick(range)}>
            <Icon name={severity} label={severity} />
            <div class="grow">
              <p>{message}</p>
              <p class="where row">
                <button type="button" class="link" title="Open the docs" onClick={() => act('explain', { code, rule })}>
                  {rule ?? code}
                </button>
                <SourceLink range={range} />
              </p>
            </div>
          </li>
        ))}
      </ul>
      {shown.length < findings.length && (
        <button type="button" class="link" onClick={() => setExpanded(true)}>
          Show {more}
        </button>
      )}
      {isExpanded && shown.length < count && <p class="muted">The JSON has {more}.</p>}
    </section>
  );
}
