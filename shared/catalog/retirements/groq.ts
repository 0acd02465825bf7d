// Where Groq's replacement has ended too, a row names the last in that line.
import type { RetirementEntry } from '../types';
import { table, tracked } from './table';

const [LARGE, SMALL] = ['openai/gpt-oss-120b', 'openai/gpt-oss-20b'];

export const retirements: RetirementEntry[] = [
  ...table(tracked, [
    ['2026-09-21', 'groq/compound groq/compound-mini'],
    ['2026-09-14', 'qwen/qwen3.6-27b', 'qwen/qwen3.8-27b'],
    ['2026-08-16', 'llama-3.3-70b-versatile', LARGE],
    ['2026-08-16', 'llama-3.1-8b-instant', SMALL],
    ['2026-07-17', 'qwen/qwen3-32b meta-llama/llama-4-scout-17b-16e-instruct', LARGE],
    ['2026-04-15', 'moonshotai/kimi-k2-instruct-0905', LARGE],
    ['2026-03-09', 'meta-llama/llama-4-maverick-17b-128e-instruct', LARGE],
    ['2026-03-05', 'meta-llama/llama-guard-4-12b', 'openai/gpt-oss-safeguard-20b'],
    ['2025-10-10', 'moonshotai/kimi-k2-instruct', LARGE],
    ['2025-10-08', 'gemma2-9b-it', SMALL],
    ['2025-10-02', 'deepseek-r1-distill-llama-70b', LARGE],
    ['2025-08-30', 'llama3-70b-8192', LARGE],
    ['2025-08-30', 'llama3-8b-8192', SMALL],
    ['2025-07-30', 'mistral-saba-24b', LARGE],
    ['2025-07-14', 'qwen-qwq-32b', LARGE],
    ['2025-06-06', 'llama-guard-3-8b', 'openai/gpt-oss-safeguard-20b'],
    ['2025-04-14', 'llama-3.2-1b-preview llama-3.2-3b-preview', SMALL],
    ['2025-04-14', 'llama-3.2-11b-vision-preview llama-3.2-90b-vision-preview llama-3.3-70b-specdec', LARGE],
    ['2025-04-14', 'qwen-2.5-32b qwen-2.5-coder-32b deepseek-r1-distill-qwen-32b', LARGE],
    ['2025-04-14', 'deepseek-r1-distill-llama-70b-specdec', LARGE],
    ['2025-03-20', 'mixtral-8x7b-32768', LARGE],
    ['2025-01-24', 'llama-3.1-70b-versatile llama-3.1-70b-specdec', LARGE],
    ['2025-01-06', 'llama3-groq-8b-8192-tool-use-preview llama3-groq-70b-8192-tool-use-preview', LARGE],
    ['2024-12-18', 'gemma-7b-it', SMALL],
    ['2024-11-25', 'llama-3.2-90b-text-preview', LARGE],
    ['2024-10-28', 'llama-3.2-11b-text-preview', SMALL],
  ]),
];
