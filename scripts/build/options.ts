import type { BuildOptions } from 'esbuild';

export const isDebug = process.argv.includes('--debug');

export const COMMON = {
  bundle: true,
  metafile: true,
  minify: !isDebug,
  sourcemap: isDebug,
  logLevel: 'warning',
  // Without this, esbuild takes jsonc-parser's UMD build, which fails once bundled.
  mainFields: ['module', 'main'],
} as const satisfies BuildOptions;

export const FOR_NODE = {
  ...COMMON,
  platform: 'node',
  // The editor runs these bundles too, on its own Node.
  target: 'node22',
  external: ['vscode'],
  supported: { 'dynamic-import': false },
  outdir: 'dist',
} as const satisfies BuildOptions;

/** Takes the builds of packages that need nothing of Node. For Node, `yaml` would load `process` and `buffer`. */
export const FOR_ANY_RUNTIME = {
  ...COMMON,
  platform: 'neutral',
  conditions: ['browser'],
  target: 'es2024',
} as const satisfies BuildOptions;
