import { catalogDate } from './floor';
import type { Provenance, Retirement } from './types';

/** `unknown`: only an older source lists the id, and no end was found. */
export type Status = 'current' | 'retiring' | 'retired' | 'rerouted' | 'unknown';

/** What has become of an id on one host, on one day. */
export interface ModelState {
  status: Status;
  /** The day of its end, past or future. */
  date?: string;
  /** It is retired or rerouted, or will be within 60 days. */
  isUrgent: boolean;
  retirement?: Retirement & Provenance;
  /** The retirement is the maker's. The host's own date is not known, and may differ. */
  isMakers?: boolean;
}

const NOTICE_DAYS = 60;
const FRESH_DAYS = 90;
const DAY_MS = 86_400_000;

let lastDay = { number: Number.NaN, text: '' };

/** Each call that is checked asks for the day, and printing a date is slow. */
export function currentDay(): string {
  const now = new Date();
  const number = Math.floor(now.getTime() / DAY_MS);
  if (number !== lastDay.number) lastDay = { number, text: now.toISOString().slice(0, 10) };
  return lastDay.text;
}

/** `Date.parse` takes "2027-02-30" for a day in March. */
export const isDay = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;

const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY_MS;

export function stateOn(today: string, retirement: Retirement & Provenance): ModelState {
  const { date, upcoming, isRerouted } = retirement;
  const hasEnded = date === undefined ? !upcoming : date <= today;
  if (hasEnded) return { status: isRerouted ? 'rerouted' : 'retired', date, isUrgent: true, retirement };
  const isUrgent = date !== undefined && daysBetween(today, date) <= NOTICE_DAYS;
  return { status: 'retiring', date, isUrgent, retirement };
}

/** Whether a fix, a completion or a conversion may lead to it. An end without a date may come on any day. */
export const isLive = ({ status, date, isUrgent }: ModelState): boolean =>
  status === 'current' || (status === 'retiring' && date !== undefined && !isUrgent);

export const isCatalogOld = (today: string): boolean => daysBetween(catalogDate(), today) > FRESH_DAYS;
