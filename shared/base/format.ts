import { looksSecret } from './credentials';

const MAX_QUOTED = 60;

/** A value of the user's, for a message: short, on one line, and never something that may be a credential. */
export function quote(value: unknown): string {
  if (value === undefined || (typeof value === 'object' && value !== null)) return Array.isArray(value) ? '[…]' : '{…}';
  if (typeof value !== 'string') return String(value);
  // YAML folds a line that is indented too far into the value above it, and that line may hold a key.
  const start = value.slice(0, MAX_QUOTED).replace(/(?<=\S)\s+\S.*/s, '');
  return looksSecret(start) || start.includes('://') ? '"…"' : JSON.stringify(start === value ? value : `${start}…`);
}

export const inBackticks = (code: string): string => `\`${code}\``;

/** `4096` as `4,096`. `Intl` would do the same, but loading it slows every start. */
export const formatNumber = (value: number): string => String(value).replace(/(?<!\.\d*)\B(?=(?:\d{3})+(?!\d))/g, ',');
