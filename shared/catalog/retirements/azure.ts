// A row without a successor follows the maker's. Azure gives every model a last day at its launch, so a distant one is
// here only if the maker's comes sooner. The date of gpt-4o depends on its version and the kind of deployment.
import type { RetirementEntry } from '../types';
import { table, tracked, vendor } from './table';

const DOCS = vendor('https://github.com/MicrosoftDocs/azure-ai-docs');

export const retirements: RetirementEntry[] = [
  ...table(tracked, [
    ['2027-09-21', 'gpt-5.4-nano'],
    ['2027-08-24', 'gpt-5.3-codex'],
    ['2027-07-13', 'gpt-5-mini gpt-5.1 gpt-5.2-codex'],
    ['2027-05-18', 'gpt-5.1-codex-max'],
    ['2027-05-15', 'gpt-5.1-codex gpt-5.1-codex-mini'],
    ['2027-04-14', 'gpt-4.1 gpt-4.1-mini gpt-4.1-nano gpt-4o-mini'],
    ['2027-04-07', 'gpt-5-pro'],
    ['2027-03-17', 'gpt-5-codex'],
    ['2027-02-22', 'claude-opus-4-5'],
    ['2027-02-09', 'gpt-5 gpt-5-nano'],
    ['2026-11-30', 'claude-sonnet-4-5'],
    ['2026-11-19', 'o1 o1-pro o3 o3-deep-research o3-mini o3-pro o4-mini'],
    ['2026-11-17', 'codex-mini'],
    ['2026-10-28', 'gpt-image-1'],
  ]),
  ...table(DOCS, [
    ['2026-08-13', 'DeepSeek-R1'],
    ['2026-08-05', 'claude-opus-4-1'],
    ['2026-07-13', 'DeepSeek-R1-0528 DeepSeek-V3-0324 DeepSeek-V3.1'],
    ['2026-06-29', 'gpt-5-chat gpt-5.1-chat gpt-5.2-chat gpt-5.3-chat'],
    ['2026-02-27', 'MAI-DS-R1'],
    ['2025-07-28', 'o1-preview'],
    ['2025-07-14', 'gpt-4.5-preview'],
    ['2025-06-06', 'gpt-4-32k'],
    ['2025-04-30', 'gpt-35-turbo-16k'],
    ['2025-01-27', 'babbage-002 davinci-002 dall-e-2'],
    ['2024-06-14', 'text-davinci-002 text-davinci-003 code-davinci-002'],
  ]),
  // The schedule of models in service lists no version of it.
  ...table(DOCS, [[undefined, 'gpt-35-turbo']]),
];
