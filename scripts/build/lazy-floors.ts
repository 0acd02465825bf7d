// In the bundles for Node, each host's generated data is a file that is read when it is first asked for.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Plugin } from 'esbuild';

const SOURCE = 'shared/catalog/generated';

const files = (): string[] => readdirSync(SOURCE).filter((file) => file.endsWith('.json'));

/** Each `require` names its file in full, so that a user's bundler can follow it. */
export const deferFloors: Plugin = {
  name: 'defer-floors',
  setup({ onResolve, onLoad }): void {
    onResolve({ filter: /^\.\/catalog\/[\w-]+\.json$/ }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /catalog[\\/]generated[\\/]floors\.ts$/ }, () => {
      const loaders = files().map((file) => `'${basename(file, '.json')}': () => require('./catalog/${file}')`);
      return { contents: `export const FLOORS = { ${loaders.join(', ')} };` };
    });
  },
};

export function copyFloors(): void {
  mkdirSync('dist/catalog', { recursive: true });
  for (const file of files()) writeFileSync(`dist/catalog/${file}`, readFileSync(`${SOURCE}/${file}`));
}
