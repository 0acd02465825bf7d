// The replacements are from a digest of OpenAI's deprecations page. For models that ended before July 2026 it names
// none that is live, so those have the nearest one of the same class.
import type { Retirement, RetirementEntry } from '../types';
import { peer, table, vendor } from './table';

const PRO: Retirement = { successorOptions: { 'option:reasoning_mode': 'pro' } };
const [SOL, TERRA, LUNA] = ['gpt-5.6-sol', 'gpt-5.6-terra', 'gpt-5.6-luna'];
const AUDIO = 'gpt-audio-1.5';

export const retirements: RetirementEntry[] = [
  ...table(vendor('openai 7.83.0'), [
    ['2027-04-01', 'gpt-5.1 gpt-5.1-2025-11-13', 'gpt-6-sol'],
    ['2027-04-01', 'gpt-5.4-nano gpt-5.4-nano-2026-03-17', 'gpt-6-luna'],
    ['2027-01-20', 'gpt-audio-mini gpt-audio-mini-2025-12-15', AUDIO],
    ['2027-01-14', 'gpt-4o gpt-4o-2024-08-06 gpt-4o-2024-11-20 gpt-4o-mini gpt-4o-mini-2024-07-18', 'gpt-6-luna'],
    ['2027-01-14', 'gpt-4.1 gpt-4.1-2025-04-14 gpt-4.1-mini gpt-4.1-mini-2025-04-14', 'gpt-6-luna'],
    ['2026-12-11', 'gpt-5 gpt-5-2025-08-07 o3 o3-2025-04-16', SOL],
    ['2026-12-11', 'gpt-5-mini gpt-5-mini-2025-08-07', TERRA],
    ['2026-12-11', 'gpt-5-nano gpt-5-nano-2025-08-07', LUNA],
    ['2026-10-23', 'o1 o1-2024-12-17 o3-mini o3-mini-2025-01-31 gpt-4o-2024-05-13', SOL],
    ['2026-10-23', 'gpt-4 gpt-4-0613 gpt-4-1106-preview gpt-4-turbo gpt-4-turbo-2024-04-09', SOL],
    ['2026-10-23', 'o4-mini o4-mini-2025-04-16 gpt-3.5-turbo gpt-3.5-turbo-0125', TERRA],
    ['2026-10-23', 'gpt-4.1-nano gpt-4.1-nano-2025-04-14', LUNA],
    ['2026-09-28', 'gpt-3.5-turbo-1106', TERRA],
    ['2026-08-10', 'gpt-5.2-chat-latest gpt-5.3-chat-latest', SOL],
    ['2026-07-23', 'gpt-5-chat-latest gpt-5.1-chat-latest gpt-5.1-codex', SOL],
    ['2026-07-23', 'gpt-4o-search-preview gpt-4o-search-preview-2025-03-11'],
    ['2026-07-23', 'gpt-4o-mini-search-preview gpt-4o-mini-search-preview-2025-03-11'],
    ['2026-05-07', 'gpt-4o-audio-preview gpt-4o-audio-preview-2024-12-17 gpt-4o-audio-preview-2025-06-03', AUDIO],
    ['2026-05-07', 'gpt-4o-mini-audio-preview gpt-4o-mini-audio-preview-2024-12-17', AUDIO],
    ['2026-03-26', 'gpt-4-0125-preview gpt-4-turbo-preview gpt-4-0314', SOL],
    ['2026-02-17', 'chatgpt-4o-latest', SOL],
    ['2026-02-12', 'codex-mini-latest', TERRA],
    ['2025-10-27', 'o1-mini o1-mini-2024-09-12', TERRA],
    ['2025-10-10', 'gpt-4o-audio-preview-2024-10-01', AUDIO],
    ['2025-07-28', 'o1-preview o1-preview-2024-09-12', SOL],
    ['2025-06-06', 'gpt-4-32k gpt-4-32k-0314 gpt-4-32k-0613', SOL],
    ['2024-12-06', 'gpt-4-vision-preview', SOL],
    ['2024-09-13', 'gpt-3.5-turbo-16k gpt-3.5-turbo-0301 gpt-3.5-turbo-0613 gpt-3.5-turbo-16k-0613', TERRA],
  ]),
  ...table(peer('https://github.com/anomalyco/models.dev/pull/3707'), [
    ['2027-04-01', 'gpt-5.3-codex', 'gpt-6-sol'],
    ['2027-01-20', 'gpt-audio', AUDIO],
    ['2026-12-11', 'gpt-5-pro gpt-5-pro-2025-10-06 o3-pro o3-pro-2025-06-10', SOL, PRO],
    ['2026-10-23', 'o1-pro o1-pro-2025-03-19', SOL, PRO],
    ['2026-09-28', 'gpt-3.5-turbo-instruct babbage-002 davinci-002', TERRA],
    ['2026-07-23', 'gpt-5-codex gpt-5.1-codex-max gpt-5.2-codex o3-deep-research o4-mini-deep-research', SOL],
    ['2026-07-23', 'gpt-5.1-codex-mini', TERRA],
    ['2026-07-23', 'computer-use-preview'],
  ]),
];
