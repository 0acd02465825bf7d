import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import './tabs.css';

export interface Tab {
  id: string;
  name: string;
  badge?: string;
  actions?: ComponentChildren;
  content: ComponentChildren;
}

/** A tab is rendered when first shown, and then keeps its filter and its place. */
export function Tabs({ tabs, chosen, onChoose }: { tabs: Tab[]; chosen?: string; onChoose(id: string): void }): VNode {
  const current = Math.max(
    0,
    tabs.findIndex(({ id }) => id === chosen),
  );
  const setCurrent = (index: number): void => onChoose((tabs[index] as Tab).id);
  const seen = useRef(new Set<number>()).current.add(current);

  function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[key];
    if (target === undefined) return;
    const index = (target + tabs.length) % tabs.length;
    setCurrent(index);
    ((currentTarget as Element).children[index] as HTMLElement).focus();
  }

  return (
    <>
      <div class="tab-bar row">
        <div class="grow" role="tablist" aria-label="Views of the response" onKeyDown={onKeyDown}>
          {tabs.map(({ name, badge }, index) => (
            <button
              key={name}
              type="button"
              role="tab"
              id={`tab-${index}`}
              aria-controls={`panel-${index}`}
              aria-selected={index === current}
              tabIndex={index === current ? 0 : -1}
              onClick={() => setCurrent(index)}
            >
              {name}
              {badge && <span class="badge">{badge}</span>}
            </button>
          ))}
        </div>
        <div class="row" key={current}>
          {tabs[current]?.actions}
        </div>
      </div>
      {tabs.map(({ name, content }, index) => (
        <div
          key={name}
          role="tabpanel"
          id={`panel-${index}`}
          aria-labelledby={`tab-${index}`}
          hidden={index !== current}
        >
          {seen.has(index) && content}
        </div>
      ))}
    </>
  );
}
