// A row without a successor follows the maker's.
import type { RetirementEntry } from '../types';
import { peer, table, tracked } from './table';

export const retirements: RetirementEntry[] = [
  ...table(
    tracked,
    [
      ['2027-01-22', 'opus-4-5 opus-4-5@20251101'],
      ['2026-12-08', 'sonnet-4-5 sonnet-4-5@20250929'],
      ['2026-08-23', '3-haiku@20240307'],
      ['2026-07-05', '3-5-haiku@20241022'],
      ['2026-05-11', '3-7-sonnet@20250219'],
      ['2026-02-19', '3-5-sonnet@20240620 3-5-sonnet@20241022 3-5-sonnet-v2@20241022'],
      ['2025-08-01', '3-opus@20240229'],
    ],
    'claude-',
  ),
  ...table(peer('https://github.com/quora/model-deprecation-tracker'), [
    ['2027-04-01', 'text-embedding-004'],
    ['2027-03-15', 'gemini-2.5-flash-image'],
    ['2027-01-28', 'gemini-3.7-flash'],
    ['2026-11-19', 'gemini-3.6-flash', 'gemini-3.8-flash'],
  ]),
  // Since 2026-10-20 only projects that already use them may call them.
  ...table(
    peer('https://github.com/dimagi/open-chat-studio/issues/4509'),
    [
      ['2027-03-31', '2.5-pro 2.5-flash'],
      ['2027-01-28', '2.5-flash-lite', '3.5-flash-lite'],
    ],
    'gemini-',
  ),
  ...table(
    peer('https://github.com/BerriAI/litellm/commit/fd46d744245'),
    [
      ['2026-06-01', '2.0-flash 2.0-flash-001 2.0-flash-lite 2.0-flash-lite-001'],
      ['2026-03-26', '3-pro-preview'],
      ['2025-09-29', '1.5-pro 1.5-flash'],
      ['2025-09-24', '1.5-pro-002 1.5-flash-002'],
      ['2025-05-24', '1.5-pro-001 1.5-flash-001'],
      ['2025-04-09', '1.0-pro-001 1.0-pro-002'],
      [undefined, 'pro 1.0-pro 2.0-flash-exp'],
    ],
    'gemini-',
  ),
];
