// Alibaba's page gives the dates and no ids, and regions may differ. Only the replacements of the Max, Coder and
// DeepSeek V4 models are Alibaba's. The others are the nearest live model of the same class.
import type { RetirementEntry } from '../types';
import { peer, table, unverified } from './table';

const OCTOBER = '2026-10-10';
const JANUARY = '2027-01-19';
const NOTICE = 'Alibaba Model Studio notice 118728, as third parties quote it';
const [MAX, PLUS, FLASH] = ['qwen3.7-max', 'qwen3.7-plus', 'qwen3.7-flash'];

export const retirements: RetirementEntry[] = [
  ...table(peer(NOTICE), [[JANUARY, 'qwen3.5-plus', PLUS]]),
  ...table(unverified(NOTICE), [[JANUARY, 'qwen3.5-plus-2026-02-15 qwen3.5-plus-2026-04-20 qwen3.5-397b-a17b', PLUS]]),
  ...table(peer('https://github.com/Lore-Hex/quill-router'), [
    [OCTOBER, 'qwen3-max qwen3-max-preview qwen3-max-2026-01-23 qwen3-max-2025-09-23 qwen3.6-max-preview', MAX],
    [OCTOBER, 'qwen3-coder-plus qwen3-coder-plus-2025-07-22 qwen3-coder-plus-2025-09-23 qwen3-coder-next', PLUS],
    [OCTOBER, 'qwen3-coder-30b-a3b-instruct qwen3-coder-480b-a35b-instruct', PLUS],
    [OCTOBER, 'qwen3-8b qwen3-14b qwen3-32b qwen3-30b-a3b qwen3-vl-flash', FLASH],
    [OCTOBER, 'qwen3-30b-a3b-thinking-2507 qwen3-30b-a3b-instruct-2507', FLASH],
    [OCTOBER, 'qwen3-235b-a22b qwen3-235b-a22b-thinking-2507 qwen3-235b-a22b-instruct-2507', PLUS],
    [OCTOBER, 'qwen3-next-80b-a3b-thinking qwen3-next-80b-a3b-instruct', PLUS],
    [
      OCTOBER,
      'qwen3-vl-235b-a22b-thinking qwen3-vl-235b-a22b-instruct qwen3-vl-32b-thinking qwen3-vl-32b-instruct',
      PLUS,
    ],
    [OCTOBER, 'qwen3-vl-30b-a3b-thinking qwen3-vl-30b-a3b-instruct qwen3-vl-8b-thinking qwen3-vl-8b-instruct', FLASH],
    [OCTOBER, 'qwen-mt-turbo MiniMax-M2.1'],
    [OCTOBER, 'deepseek-v4-flash deepseek-v4-flash-us', 'deepseek-v4-flash-0731'],
    [OCTOBER, 'deepseek-r1 deepseek-v3 deepseek-v3.1 deepseek-v3.2', 'deepseek-v4.1-flash'],
    [OCTOBER, 'glm-4.6 glm-4.7', 'glm-5.2'],
    [OCTOBER, 'kimi-k2-thinking Moonshot-Kimi-K2-Instruct', 'kimi-k2.6'],
  ]),
  ...table(peer('https://github.com/theopenco/llmgateway/pull/4112'), [
    [OCTOBER, 'qwen-turbo', FLASH],
    [OCTOBER, 'qwen-coder-plus', PLUS],
    [OCTOBER, 'qwen-omni-turbo', 'qwen3.8-omni-flash'],
  ]),
  // Announced for 2026-07-13, in batches that were then put off.
  ...table(unverified('https://github.com/theopenco/llmgateway/pull/2688'), [
    [OCTOBER, 'qwq-plus qwen-vl-max qwen-vl-plus qvq-max', PLUS],
  ]),
];
