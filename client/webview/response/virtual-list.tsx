import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { PAGE_SIZE, type Page } from '../../views';
import { stepBy } from './keys';
import './lists.css';
import { useSize } from './size';

const ROW_HEIGHT = 22;
/** Browsers cap an element's height. A longer list is squeezed into this one, and scrolls more than a row per row. */
const MAX_HEIGHT = 10_000_000;
const OVERSCAN = 20;
/** Pages start at multiples of this, so that most scrolling needs no new one. */
const PAGE_STEP = PAGE_SIZE / 4;

interface Props<Row> {
  label: string;
  page: Page<Row>;
  onScroll(offset: number): void;
  /** The `index` of the selected row. */
  current?: number;
  onChoose(row: Row): void;
  /** Gives each row a check box, which Space toggles. */
  checks?: { indexes: number[]; toggle(index: number): void };
  /** A position in the list to scroll to, whenever it changes. */
  reveal?: number;
  renderRow(row: Row): ComponentChildren;
}

/**
 * A list box of any length that renders only the rows in sight, from pages that it asks for as it scrolls. A row with
 * a negative `index` is a heading, which cannot be selected.
 */
export function VirtualList<Row extends { index: number }>(props: Props<Row>): VNode {
  const { page, current, checks, reveal } = props;
  const id = useId();
  const [box, { height }] = useSize<HTMLDivElement>();
  const [scrollTop, setScrollTop] = useState(0);
  /** The position that the keyboard moved to, while its row is still on its way. */
  const [wanted, setWanted] = useState<number>();
  const isMovingUp = useRef(false);

  const fullHeight = page.total * ROW_HEIGHT;
  const shownHeight = Math.min(fullHeight, MAX_HEIGHT);
  const squeeze = fullHeight > MAX_HEIGHT ? (fullHeight - height) / (MAX_HEIGHT - height) : 1;
  const top = scrollTop * squeeze;
  const firstInSight = Math.floor(top / ROW_HEIGHT);
  const rowsInSight = Math.ceil(height / ROW_HEIGHT);
  const from = Math.max(page.offset, firstInSight - OVERSCAN);
  const rows = page.rows.slice(from - page.offset, Math.max(0, firstInSight + rowsInSight + OVERSCAN - page.offset));
  const currentAt = rows.findIndex(({ index }) => index === current);

  function scrollTo(position: number): void {
    const nearest = Math.min(position * ROW_HEIGHT, Math.max(top, (position + 1) * ROW_HEIGHT - height));
    if (box.current && nearest !== top) box.current.scrollTop = Math.ceil(nearest / squeeze);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === ' ' && checks && current !== undefined) {
      event.preventDefault();
      checks.toggle(current);
    }
    const position = wanted ?? (currentAt < 0 ? firstInSight - 1 : from + currentAt);
    const target = event.key === 'Enter' ? position : stepBy(event, position, page.total, rowsInSight - 1);
    if (target === undefined) return;
    isMovingUp.current = target < position && target > 0;
    moveTo(target);
  }

  function moveTo(position: number): void {
    scrollTo(position);
    setWanted(position);
  }

  const offset = Math.max(0, Math.floor(firstInSight / PAGE_STEP) - 1) * PAGE_STEP;
  useEffect(() => props.onScroll(offset), [offset]);
  const revealed = reveal !== undefined && reveal < page.total && height > 0 ? reveal : undefined;
  useEffect(() => void (revealed !== undefined && scrollTo(revealed)), [revealed, height]);
  useEffect(() => {
    const row = wanted === undefined ? undefined : page.rows[wanted - page.offset];
    if (!row || wanted === undefined) return;
    if (row.index < 0) return moveTo(wanted + (isMovingUp.current ? -1 : 1));
    // Another key may have come in between.
    setWanted((latest) => (latest === wanted ? undefined : latest));
    props.onChoose(row);
  }, [wanted, page]);

  return (
    <div
      ref={box}
      class="list"
      role="listbox"
      tabIndex={0}
      aria-label={props.label}
      aria-activedescendant={currentAt < 0 ? undefined : `${id}-${current}`}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
    >
      <div class="track" style={{ height: `${shownHeight}px` }}>
        <div style={{ transform: `translateY(${from * ROW_HEIGHT - top + scrollTop}px)` }}>
          {rows.map((row, at) =>
            row.index < 0 ? (
              <div key={row.index} class="heading" aria-hidden="true">
                {props.renderRow(row)}
              </div>
            ) : (
              // biome-ignore lint/a11y: the list box holds the focus and takes the keys for its options.
              <div
                key={row.index}
                id={`${id}-${row.index}`}
                role="option"
                aria-posinset={from + at + 1}
                aria-setsize={page.total}
                aria-selected={row.index === current}
                aria-checked={checks?.indexes.includes(row.index)}
                onClick={({ target }) =>
                  (target as Element).matches('.check') ? checks?.toggle(row.index) : props.onChoose(row)
                }
              >
                {checks && <span class="check" title="Mark for comparing (Space)" />}
                {props.renderRow(row)}
              </div>
            ),
          )}
        </div>
      </div>
    </div>
  );
}
