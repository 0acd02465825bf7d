import type { EventKind, Verdict } from '../../../shared/ide';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { IconName } from './icon';

const texts = asTexts(
  defineMessages('duration', {
    milliseconds: '{count} ms',
    seconds: '{count} s',
  }),
);

export const VERDICT_ICONS: Record<Verdict, IconName> = {
  complete: 'pass',
  problems: 'warning',
  cut: 'cut',
  limit: 'limit',
  filtered: 'filtered',
  'provider-error': 'error',
  'not-read': 'question',
  'no-response': 'question',
};

export const SEVERITIES = asTexts(defineMessages('severity', { error: 'error', warning: 'warning', info: 'info' }));

export const EVENT_KINDS: Record<EventKind, () => string> = asTexts(
  defineMessages('event-kind', {
    reasoning: 'Reasoning',
    text: 'Answer',
    tool: 'Tool',
    finish: 'Finish',
    usage: 'Usage',
    error: 'Error',
    damaged: 'Damaged',
    other: 'Other',
  }),
);

export const entriesOf = Object.entries as <Key extends string, Value>(record: Record<Key, Value>) => [Key, Value][];

export const number = new Intl.NumberFormat('en', { maximumFractionDigits: 1 }).format;

export const duration = (ms: number): string =>
  ms < 1000 ? texts.milliseconds({ count: Math.round(ms) }) : texts.seconds({ count: number(ms / 1000) });
