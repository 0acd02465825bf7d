// Where Anthropic names no replacement, it is that of the later models of the same class.
import type { RetirementEntry } from '../types';
import { table, tracked, vendor } from './table';

export const retirements: RetirementEntry[] = [
  ...table(
    vendor('@anthropic-ai/sdk 1.25.0'),
    [
      ['2027-01-22', 'opus-4-5 opus-4-5-20251101', 'opus-5-5'],
      // The changelog shows only that it had ended by this day.
      ['2026-12-09', 'mythos-preview'],
      ['2026-11-30', 'sonnet-4-5 sonnet-4-5-20250929', 'sonnet-5-5'],
      ['2026-08-05', 'opus-4-1 opus-4-1-20250805', 'opus-4-8'],
    ],
    'claude-',
  ),
  ...table(
    vendor('anthropic-sdk-python 0.121.0'),
    [
      ['2026-06-15', 'opus-4-0 opus-4-20250514', 'opus-4-8'],
      ['2026-06-15', 'sonnet-4-0 sonnet-4-20250514', 'sonnet-4-6'],
      ['2026-02-19', '3-7-sonnet-20250219 3-7-sonnet-latest', 'sonnet-4-6'],
      ['2026-02-19', '3-5-haiku-20241022 3-5-haiku-latest', 'haiku-4-5'],
      ['2026-01-05', '3-opus-20240229 3-opus-latest', 'opus-4-8'],
      ['2025-07-21', '3-sonnet-20240229 2.1 2.0', 'sonnet-4-6'],
      ['2024-11-06', '1.3 instant-1.1 instant-1.2', 'haiku-4-5'],
    ],
    'claude-',
  ),
  ...table(
    tracked,
    [
      ['2026-04-20', '3-haiku-20240307', 'haiku-4-5'],
      ['2025-10-28', '3-5-sonnet-20241022 3-5-sonnet-20240620 3-5-sonnet-latest', 'sonnet-5-5'],
      // "claude-2" and "claude-instant-1" were aliases.
      ['2025-07-21', '2', 'sonnet-4-6'],
      ['2024-11-06', '1.0 1.1 1.2 instant-1 instant-1.0', 'haiku-4-5'],
    ],
    'claude-',
  ),
];
