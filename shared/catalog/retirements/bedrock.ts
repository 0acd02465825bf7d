// Each row follows the maker's successor, in the caller's region.
import type { RetirementEntry } from '../types';
import { peer, table, unverified } from './table';

export const retirements: RetirementEntry[] = [
  ...table(
    peer('https://github.com/quora/model-deprecation-tracker'),
    [
      ['2027-04-08', 'sonnet-4-5-20250929-v1:0'],
      ['2027-01-08', 'opus-4-1-20250805-v1:0'],
      ['2026-11-13', '3-sonnet-20240229-v1:0 3-5-sonnet-20240620-v1:0 3-5-sonnet-20241022-v2:0'],
      ['2026-11-13', '3-7-sonnet-20250219-v1:0'],
      ['2026-10-14', 'sonnet-4-20250514-v1:0'],
      ['2026-09-10', '3-haiku-20240307-v1:0'],
      ['2026-06-19', '3-5-haiku-20241022-v1:0'],
    ],
    'anthropic.claude-',
  ),
  ...table(peer('https://github.com/quora/model-deprecation-tracker'), [
    ['2027-03-30', 'google.gemma-3-4b-it google.gemma-3-12b-it google.gemma-3-27b-it'],
  ]),
  // Anthropic ended these long ago, and no source lists them as served.
  ...table(
    unverified('https://docs.aws.amazon.com/bedrock/latest/userguide/model-lifecycle.html'),
    [[undefined, 'v1 v2 v2:1 instant-v1']],
    'anthropic.claude-',
  ),
];
