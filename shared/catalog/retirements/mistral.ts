// An alias such as "magistral-medium-latest" may move to another model, so only the ids of versions are here.
import type { RetirementEntry } from '../types';
import { table, vendor } from './table';

const [LARGE, MEDIUM, SMALL] = ['mistral-large-2512', 'mistral-medium-2604', 'mistral-small-2603'];

export const retirements: RetirementEntry[] = [
  ...table(vendor('https://github.com/mistralai/platform-docs-public'), [
    ['2026-10-31', 'zai-glm-5-2', 'zai-glm-5-3'],
    ['2026-08-31', 'mistral-medium-2505 mistral-medium-2508', MEDIUM],
    ['2026-07-31', 'devstral-2512 magistral-medium-2509', MEDIUM],
    ['2026-07-31', 'magistral-small-2509 mistral-small-2506', SMALL],
    ['2026-07-31', 'open-mistral-nemo open-mistral-nemo-2407', 'ministral-8b-2512'],
    ['2026-05-31', 'devstral-medium-2507 mistral-large-2411 pixtral-large-2411', MEDIUM],
    ['2026-05-31', 'devstral-small-2507', SMALL],
    ['2026-03-31', 'labs-devstral-small-2512', MEDIUM],
    ['2025-12-31', 'ministral-3b-2410', 'ministral-3b-2512'],
    ['2025-12-31', 'ministral-8b-2410', 'ministral-8b-2512'],
    ['2025-12-31', 'pixtral-12b-2409', 'ministral-14b-2512'],
    ['2025-11-30', 'codestral-2501', 'codestral-2508'],
    ['2025-11-30', 'devstral-small-2505 magistral-medium-2506 magistral-medium-2507', MEDIUM],
    ['2025-11-30', 'magistral-small-2506 magistral-small-2507 mistral-small-2409 mistral-small-2501', SMALL],
    ['2025-11-30', 'mistral-small-2503', SMALL],
    ['2025-09-30', 'mistral-saba-2502', SMALL],
    ['2025-06-16', 'codestral-2405', 'codestral-2508'],
    ['2025-06-16', 'mistral-large-2402', LARGE],
    ['2025-06-16', 'mistral-medium-2312', MEDIUM],
    ['2025-06-16', 'mistral-small-2402', SMALL],
    ['2025-06-06', 'open-codestral-mamba', 'codestral-2508'],
    ['2025-03-30', 'mistral-large-2407', LARGE],
    ['2025-03-30', 'open-mistral-7b', 'ministral-8b-2512'],
    ['2025-03-30', 'open-mixtral-8x7b open-mixtral-8x22b', SMALL],
  ]),
];
