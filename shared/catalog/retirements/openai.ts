// The replacements are from a digest of OpenAI's deprecations page. For models that ended before July 2026 it names
// none that is live, so those have the nearest one of the same class.
import type { Retirement, RetirementEntry } from '../types';
import { peer, table, tracked, vendor } from './table';

const PRO: Retirement = { successorOptions: { 'option:reasoning_mode': 'pro' } };
const [SOL, TERRA, LUNA] = ['gpt-5.6-sol', 'gpt-5.6-terra', 'gpt-5.6-luna'];
const [AUDIO, IMAGE] = ['gpt-audio-1.5', 'gpt-image-2.6-sunburst'];
const [REALTIME, REALTIME_MINI] = ['gpt-realtime-2.1', 'gpt-realtime-2.1-mini'];

/** These ran on the old Completions API. */
const COMPLETIONS = { needsOtherApi: true };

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
    ['2026-09-28', 'gpt-3.5-turbo-instruct babbage-002 davinci-002', TERRA, COMPLETIONS],
    ['2026-07-23', 'gpt-5-codex gpt-5.1-codex-max gpt-5.2-codex o3-deep-research o4-mini-deep-research', SOL],
    ['2026-07-23', 'gpt-5.1-codex-mini', TERRA],
    ['2026-07-23', 'computer-use-preview'],
  ]),
  // Speech synthesis has no successor here, as OpenAI names a model that only another API serves.
  ...table(tracked, [
    ['2027-06-01', 'gpt-realtime-2', REALTIME],
    ['2027-02-26', 'whisper-1 gpt-4o-transcribe gpt-4o-transcribe-diarize gpt-4o-mini-transcribe', 'gpt-transcribe'],
    ['2027-02-26', 'gpt-4o-mini-transcribe-2025-12-15', 'gpt-transcribe'],
    ['2027-02-10', 'gpt-image-2 gpt-image-2-2026-04-21', IMAGE],
    ['2027-02-01', 'gpt-5.5-cyber-preview'],
    ['2027-01-20', 'gpt-4o-mini-transcribe-2025-03-20', 'gpt-transcribe'],
    ['2027-01-20', 'gpt-audio-2025-08-28', AUDIO],
    ['2027-01-20', 'gpt-realtime gpt-realtime-2025-08-28', REALTIME],
    ['2027-01-20', 'gpt-realtime-mini gpt-realtime-mini-2025-12-15', REALTIME_MINI],
    ['2027-01-06', 'tts-1 tts-1-hd gpt-4o-mini-tts gpt-4o-mini-tts-2025-03-20 gpt-4o-mini-tts-2025-12-15'],
    ['2026-12-01', 'gpt-image-1-mini gpt-image-1.5 gpt-image-1.5-2025-12-16 chatgpt-image-latest', IMAGE],
    ['2026-10-23', 'gpt-image-1', IMAGE],
    ['2026-10-01', 'gpt-5.4-cyber'],
    ['2026-09-24', 'sora-2 sora-2-pro sora-2-2025-10-06 sora-2-2025-12-08 sora-2-pro-2025-10-06'],
    ['2026-07-23', 'o3-deep-research-2025-06-26 o4-mini-deep-research-2025-06-26', SOL],
    ['2026-07-23', 'computer-use-preview-2025-03-11'],
    ['2026-07-23', 'gpt-audio-mini-2025-10-06', AUDIO],
    ['2026-07-23', 'gpt-realtime-mini-2025-10-06', REALTIME_MINI],
    ['2026-05-12', 'dall-e-2 dall-e-3'],
    ['2026-05-07', 'gpt-4o-realtime-preview gpt-4o-realtime-preview-2024-12-17', REALTIME],
    ['2026-05-07', 'gpt-4o-realtime-preview-2025-06-03', REALTIME],
    ['2026-05-07', 'gpt-4o-mini-realtime-preview gpt-4o-mini-realtime-preview-2024-12-17', REALTIME_MINI],
    ['2025-10-27', 'text-moderation-007 text-moderation-stable text-moderation-latest', 'omni-moderation-latest'],
    ['2025-10-10', 'gpt-4o-realtime-preview-2024-10-01', REALTIME],
    ['2025-07-14', 'gpt-4.5-preview gpt-4.5-preview-2025-02-27', SOL],
    ['2024-12-06', 'gpt-4-1106-vision-preview', SOL],
    ['2024-01-04', 'text-davinci-001 text-davinci-002 text-davinci-003 text-davinci-edit-001', TERRA, COMPLETIONS],
    ['2024-01-04', 'code-davinci-002 text-ada-001 text-babbage-001 text-curie-001', TERRA, COMPLETIONS],
    ['2023-03-23', 'code-davinci-001 code-cushman-001 code-cushman-002', TERRA, COMPLETIONS],
  ]),
];
