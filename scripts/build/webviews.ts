import { basename, dirname } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { globbySync } from 'globby';
import { FOR_ANY_RUNTIME } from './options';

export async function buildWebviews(): Promise<Metafile[]> {
  const { metafile } = await build({
    ...FOR_ANY_RUNTIME,
    target: 'chrome114',
    outdir: 'dist/webview',
    entryPoints: globbySync('client/webview/*/main.tsx').map((file) => ({ in: file, out: basename(dirname(file)) })),
  });
  return [metafile];
}
