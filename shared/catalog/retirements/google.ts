import type { RetirementEntry } from '../types';
import { REROUTED, table, vendor } from './table';

export const retirements: RetirementEntry[] = [
  ...table(
    vendor('https://ai.google.dev/gemini-api/docs/deprecations'),
    [
      ['2027-05-07', '3.1-flash-lite', '3.5-flash-lite'],
      ['2026-12-01', '2.5-pro', '3.8-flash', REROUTED],
      ['2026-12-01', '2.5-flash', '3.5-flash-lite', REROUTED],
      [undefined, '3.7-flash', '3.8-flash', REROUTED],
      [undefined, '3.5-flash', '3.6-flash', REROUTED],
      ['2026-07-28', '2.5-computer-use-preview-10-2025', '3.8-flash'],
      ['2026-06-01', '2.0-flash 2.0-flash-001', '3.6-flash'],
      ['2026-06-01', '2.0-flash-lite 2.0-flash-lite-001', '3.1-flash-lite'],
      ['2026-05-25', '3.1-flash-lite-preview', '3.1-flash-lite'],
      ['2026-03-31', '2.5-flash-lite-preview-09-2025', '3.1-flash-lite'],
      ['2026-03-09', '3-pro-preview', '3.1-pro-preview'],
      ['2026-02-17', '2.5-flash-preview-09-2025', '3.6-flash'],
      ['2025-12-09', '2.0-flash-lite-preview 2.0-flash-lite-preview-02-05', '3.1-flash-lite'],
      ['2025-12-02', '2.5-pro-preview-03-25 2.5-pro-preview-05-06 2.5-pro-preview-06-05', '3.8-flash'],
      ['2025-11-18', '2.5-flash-preview-05-20', '3.6-flash'],
    ],
    'gemini-',
  ),
];
