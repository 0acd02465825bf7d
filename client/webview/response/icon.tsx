import type { VNode } from 'preact';

const RING = 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13z';

const PATHS = {
  pass: `${RING}M5 8.2l2.1 2.1L11 6`,
  error: `${RING}M5.5 5.5l5 5m0-5l-5 5`,
  warning: 'M8 2l6.5 11.5h-13zM8 6.2v3.5M8 11.5v.1',
  info: `${RING}M8 7.3v4M8 5v.1`,
  question: `${RING}M6.2 6.3a1.8 1.8 0 1 1 2.7 1.6c-.6.4-.9.7-.9 1.4M8 11.4v.1`,
  cut: 'M3.8 2.5a2 2 0 1 0 0 4a2 2 0 1 0 0-4zM3.8 9.5a2 2 0 1 0 0 4a2 2 0 1 0 0-4zM5.4 5.7L14 12.5M5.4 10.3L14 3.5',
  limit: 'M1.5 8h9.5M7.5 4.5L11 8l-3.5 3.5M14 2.5v11',
  filtered: `${RING}M3.4 12.6l9.2-9.2`,
  copy: 'M5.5 4.5h8v10h-8zM2.5 11.5v-10h8',
  bug: 'M5 5.5h6v5a3 3 0 0 1-6 0zM6 5.5v-1a2 2 0 0 1 4 0v1M1.5 9H5m6 0h3.5M2.5 4.5L5 6.5m8.5-2L11 6.5M2.5 13.5l2.7-2m8.3 2l-2.7-2',
  miss: 'M9.5 1.5L3.5 9h4l-1 5.5l6-7.5h-4z',
  close: 'M4 4l8 8m0-8l-8 8',
  diff: 'M3 1.5h10v13H3zM8 4v4.5M5.7 6.3h4.6M5.7 11.3h4.6',
  check: 'M3 8.5l3.3 3.3L13 4.5',
  open: 'M6.5 2.5h-4v11h11v-4M9.5 2.5h4v4M13.5 2.5l-6 6',
  chevron: 'M6 3.5L10.5 8L6 12.5',
  braces: 'M6 2.5c-3.5 0 0 5.5-3.5 5.5c3.5 0 0 5.5 3.5 5.5M10 2.5c3.5 0 0 5.5 3.5 5.5c-3.5 0 0 5.5-3.5 5.5',
};

export type IconName = keyof typeof PATHS;

/** Without a `label` it is decoration, which a screen reader skips. */
export function Icon({ name, label }: { name: IconName; label?: string }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" role="img" aria-label={label} aria-hidden={!label}>
      <path d={PATHS[name]} />
    </svg>
  );
}
