import type { EventKind, Verdict } from '../../../shared/ide';
import { protocolNames } from '../../../shared/ide';
import type { IconName } from './icon';

export const VERDICT_ICONS: Record<Verdict, IconName> = {
  complete: 'pass',
  problems: 'warning',
  cut: 'cut',
  limit: 'limit',
  filtered: 'filtered',
  'provider-error': 'error',
  'no-response': 'question',
};

export const PROTOCOLS = protocolNames();

export const EVENT_KINDS: Record<EventKind, string> = {
  reasoning: 'Reasoning',
  text: 'Answer',
  tool: 'Tool',
  finish: 'Finish',
  usage: 'Usage',
  error: 'Error',
  damaged: 'Damaged',
  other: 'Other',
};

export const entriesOf = Object.entries as <Key extends string, Value>(record: Record<Key, Value>) => [Key, Value][];

export const number = new Intl.NumberFormat('en', { maximumFractionDigits: 1 }).format;

export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

export const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${number(ms / 1000)} s`);
