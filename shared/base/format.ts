import type { JsonValue } from '../syntax/tree';
import { looksSecret } from './credentials';

const MAX_QUOTED = 60;

/** A value of the user's, for a message: short, on one line, and never something that may be a credential. */
export function quote(value: JsonValue | undefined): string {
  if (value === undefined || (typeof value === 'object' && value !== null))
    return Array.isArray(value) ? 'a list' : 'an object';
  if (typeof value !== 'string') return String(value);
  // YAML folds a line that is indented too far into the value above it, and that line may hold a key.
  const start = value.slice(0, MAX_QUOTED).replace(/(?<=\S)\s+\S.*/s, '');
  return looksSecret(start) || start.includes('://') ? '"…"' : JSON.stringify(start === value ? value : `${start}…`);
}

export function formatList(items: readonly unknown[], conjunction = 'or'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export const formatNumber = (value: number): string => String(value).replace(/\B(?=(?:\d{3})+$)/g, ',');
