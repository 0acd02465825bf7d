import type { Provenance, Retirement, RetirementEntry } from '../types';

/** The ids are separated by white space. A row without a date has ended on a day that was not found. */
export type RetirementRow = [date: string | undefined, ids: string, successor?: string, details?: Retirement];

/** A daily copy of the vendors' own pages, as it was on 2026-12-23. */
const TRACKER = 'https://github.com/deprecations/deprecations-rss';

export const REROUTED: Retirement = { isRerouted: true };

/** Rows that have one source. `prefix` starts each of their ids and successors. */
export const table = (provenance: Provenance, rows: RetirementRow[], prefix = ''): RetirementEntry[] =>
  rows.map(([date, ids, successor, details]) => ({
    ids: ids.split(/\s+/).map((id) => prefix + id),
    date,
    successor: successor && prefix + successor,
    ...details,
    ...provenance,
  }));

const checked = '2027-01-04';

export const vendor = (source: string): Provenance => ({ source, checked, confidence: 'vendor' });
export const peer = (source: string): Provenance => ({ source, checked, confidence: 'peer' });
export const unverified = (source: string): Provenance => ({ source, checked, confidence: 'unverified' });
export const tracked: Provenance = peer(TRACKER);
