import { globSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { FOR_ANY_RUNTIME } from './options';

export async function buildWebviews(): Promise<Metafile[]> {
  const { metafile } = await build({
    ...FOR_ANY_RUNTIME,
    target: 'chrome114',
    outdir: 'dist/webview',
    entryPoints: globSync('client/webview/*/main.tsx').map((file) => ({ in: file, out: basename(dirname(file)) })),
  });
  return [metafile];
}
