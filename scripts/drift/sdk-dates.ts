// Reads the shutdown dates in the source of the vendors' SDKs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** An id, and its last day as YYYY-MM-DD. */
export type Shutdown = [id: string, date: string];

export interface Sdk {
  name: string;
  dialect: string;
  file: string;
  shutdownsIn(source: string): Shutdown[];
}

export const SDKS: Sdk[] = [
  {
    name: 'openai',
    dialect: 'openai',
    file: 'src/resources/shared.ts',
    // - "gpt-5.1", "gpt-5.1-2025-11-13": Announced shutdown date: 2027-04-01.
    shutdownsIn: (source) =>
      [...source.replace(/\s*\n \*\s*/g, ' ').matchAll(/- ("[^:]+): Announced shutdown date: ([\d-]{10})/g)].flatMap(
        ([, ids = '', date = '']) => (JSON.parse(`[${ids}]`) as string[]).map((id): Shutdown => [id, date]),
      ),
  },
  {
    name: '@anthropic-ai/sdk',
    dialect: 'anthropic',
    file: 'src/internal/data/deprecated-models.ts',
    // 'claude-opus-4-5': 'January 22nd, 2027',
    shutdownsIn: (source) =>
      [...source.matchAll(/'([^']+)': '(\w+ \d+)\w*, (\d{4})'/g)].map(([, id = '', day, year]) => [
        id,
        new Date(`${day} ${year} UTC`).toISOString().slice(0, 10),
      ]),
  },
];

export function shutdownsOf({ name, file, shutdownsIn }: Sdk, folder: string): Shutdown[] {
  const shutdowns = shutdownsIn(readFileSync(join(folder, file), 'utf8'));
  // Otherwise a new wording would look like agreement.
  if (shutdowns.length === 0) console.warn(`${name} has no shutdown date in ${file}. Check how it writes them now.`);
  return shutdowns;
}
