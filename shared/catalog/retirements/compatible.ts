import type { RetirementEntry } from '../types';
import { peer, table, tracked } from './table';

export const cohere: RetirementEntry[] = table(tracked, [
  ['2026-04-04', 'c4ai-aya-expanse-8b c4ai-aya-vision-8b', 'command-r7b-12-2024'],
  ['2025-09-15', 'command command-light command-r command-r-03-2024', 'command-r-08-2024'],
  ['2025-09-15', 'command-r-plus command-r-plus-04-2024', 'command-r-plus-08-2024'],
]);

export const perplexity: RetirementEntry[] = [
  ...table(peer('Perplexity’s changelog, as third parties quote it'), [
    ['2025-12-15', 'sonar-reasoning', 'sonar-reasoning-pro'],
  ]),
  ...table(peer('https://github.com/BerriAI/litellm/commit/fd46d744245'), [
    ['2025-02-22', 'llama-3.1-sonar-small-128k-online llama-3.1-sonar-small-128k-chat', 'sonar'],
    ['2025-02-22', 'llama-3.1-sonar-large-128k-online llama-3.1-sonar-large-128k-chat', 'sonar-pro'],
    ['2025-02-22', 'llama-3.1-sonar-huge-128k-online', 'sonar-pro'],
  ]),
];

/** Dedicated deployments have other ids, and go on. */
export const fireworks: RetirementEntry[] = table(
  tracked,
  [
    ['2026-11-07', 'gpt-oss-120b'],
    ['2026-09-25', 'deepseek-v4-pro-0813 deepseek-v4-flash-0731', 'deepseek-v4p1-flash'],
    ['2026-09-25', 'deepseek-v4-flash-vision-exp', 'deepseek-v4p1-flash'],
    ['2026-09-25', 'glm-5p2', 'glm-5p3'],
    ['2026-09-25', 'kimi-k2p6 kimi-k2p7-code', 'kimi-k3'],
    ['2026-09-25', 'muse-glimmer-30b', 'nemotron-lightning-3p5-30b-a3b'],
    ['2026-08-27', 'deepseek-v4-pro', 'deepseek-v4-pro-0813'],
    ['2026-08-27', 'gpt-oss-20b'],
    ['2026-08-27', 'minimax-m2p7', 'minimax-m3'],
    ['2026-06-26', 'kimi-k2p5', 'kimi-k2p6'],
    ['2026-06-26', 'qwen3p6-plus'],
  ],
  'accounts/fireworks/models/',
);
