import type { EventKind, Verdict } from '../../../shared/ide';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { GroupSummary } from '../../views';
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

export const RUN_TEXTS = asTexts(
  defineMessages('panel-run', {
    conversation: 'Conversation {number}',
    singleCalls: 'Single calls',
    steps: { one: '{count} step', other: '{count} steps' },
    calls: { one: '{count} call', other: '{count} calls' },
    miss: 'Cache miss',
    misses: { one: '{count} cache miss', other: '{count} cache misses' },
  }),
);

export const titleOf = ({ conversation }: GroupSummary): string =>
  conversation ? RUN_TEXTS.conversation({ number: conversation }) : RUN_TEXTS.singleCalls();

export const sizeOf = ({ conversation, count }: GroupSummary): string =>
  (conversation ? RUN_TEXTS.steps : RUN_TEXTS.calls)({ count });

export const entriesOf = Object.entries as <Key extends string, Value>(record: Record<Key, Value>) => [Key, Value][];

export const number = new Intl.NumberFormat('en', { maximumFractionDigits: 1 }).format;

export const compactNumber = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format;

export const duration = (ms: number): string =>
  ms < 1000 ? texts.milliseconds({ count: Math.round(ms) }) : texts.seconds({ count: number(ms / 1000) });
