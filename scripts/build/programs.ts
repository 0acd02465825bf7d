// The CommonJS bundles for Node: the library, the command line, the extension and its worker.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Metafile, type Plugin } from 'esbuild';
import { buildLazyPackages, deferLazyPackages } from './lazy-packages';
import { FOR_NODE, isDebug } from './options';

/** Each command that the command line imports on demand gets a file, as Node scans all of a file before it runs any. */
const splitCommands = (entryPoints: Record<string, string>): Plugin => ({
  name: 'split-commands',
  setup({ onResolve }): void {
    onResolve({ filter: /^\.\// }, ({ path, kind }) => {
      if (kind !== 'dynamic-import') return undefined;
      const name = `cli-${basename(path)}`;
      entryPoints[name] = `server/cli/${path}.ts`;
      return { path: `./${name}.js`, external: true };
    });
  },
});

/** esbuild leaves such characters in regular expressions, and one of them makes V8 hold and scan two bytes for each. */
function escapeNonAscii(file: string): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}

export async function buildPrograms(): Promise<Metafile[]> {
  const commands: Record<string, string> = {};
  const cli = await build({
    ...FOR_NODE,
    plugins: [splitCommands(commands)],
    entryPoints: { cli: 'server/cli/main.ts' },
  });
  const lazyPackages = new Set<string>();
  const { metafile } = await build({
    ...FOR_NODE,
    plugins: [deferLazyPackages(lazyPackages)],
    entryPoints: {
      index: 'shared/index.ts',
      ...commands,
      extension: 'client/extension.ts',
      worker: 'client/worker/main.ts',
    },
  });
  if (!isDebug) Object.keys(metafile.outputs).forEach(escapeNonAscii);
  return [cli.metafile, metafile, ...(await buildLazyPackages(lazyPackages))];
}
