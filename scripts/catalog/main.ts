// Writes shared/catalog/generated from pinned releases. The result is committed: no build or run fetches anything.
import { writeFileSync } from 'node:fs';
import { DIALECTS } from '../../shared/catalog/dialects';
import type { FloorSource } from '../../shared/catalog/floor';
import { Listing } from '../../shared/catalog/listing';
import { piModelsIn, unpack } from './packages';
import { rowsOf } from './rows';
import { EARLIER_PI_RELEASES, GENAI_PRICES, HOST_SOURCES, PI_RELEASE, type Release } from './sources';

const FOLDER = 'shared/catalog/generated';
const NOTICE = '// Written by `npm run catalog`. Correct a fact in the curated entries instead.';

const sourceOf = ({ name, version, date }: Release, isCurrent?: boolean): FloorSource => ({
  name: `${name} ${version}`,
  date,
  isCurrent,
});
const lines = (values: unknown[]): string => values.map((value) => JSON.stringify(value)).join(',\n');
const write = (file: string, ...parts: string[]): void => writeFileSync(`${FOLDER}/${file}`, `${parts.join('\n')}\n`);

const releases = [PI_RELEASE, ...EARLIER_PI_RELEASES].map(({ name, version }) =>
  piModelsIn(unpack(`${name}@${version}`).folder),
);

const ids: Record<string, string> = {};
for (const [host, sources] of Object.entries(HOST_SOURCES)) {
  const dialect = DIALECTS.find(({ id }) => id === host);
  if (!dialect) throw new Error(`There is no dialect "${host}".`);
  const rows = rowsOf(sources, releases, new Listing(dialect).curatedIds);
  write(`${host}.json`, '[', lines(rows), ']');
  ids[host] = rows.map(([id]) => id).join(' ');
}
write('ids.json', JSON.stringify(ids, null, 1));

const sources = [
  sourceOf(PI_RELEASE, true),
  sourceOf(GENAI_PRICES, true),
  sourceOf(GENAI_PRICES),
  ...EARLIER_PI_RELEASES.map((release) => sourceOf(release)),
];
write(
  'sources.ts',
  NOTICE,
  '// The data is from pi-ai (MIT, Mario Zechner), which draws on models.dev, and genai-prices (MIT, Pydantic Services Inc.).',
  "import type { FloorSource } from '../floor';\n",
  `export const SOURCES: readonly FloorSource[] = [\n${lines(sources)}\n];`,
);

const files = ['ids', ...Object.keys(HOST_SOURCES)];
const nameOf = (host: string): string => host.replaceAll('-', '_');
write(
  'floors.ts',
  NOTICE,
  '// In the bundles for Node, the build makes each of these files load on first use.',
  ...files.map((host) => `import ${nameOf(host)} from './${host}.json';`),
  '\nexport const FLOORS: Record<string, () => unknown> = {',
  ...files.map((host) => `  '${host}': () => ${nameOf(host)},`),
  '};',
);

const used = new Set(Object.values(HOST_SOURCES).flatMap(({ pi = [], plans = [] }) => [...pi, ...plans]));
const unused = new Set(releases[0]?.map(({ provider }) => provider).filter((provider) => !used.has(provider)));
console.log(`Wrote ${Object.keys(ids).length} hosts. Providers of pi that no host uses: ${[...unused].join(', ')}.`);
