// The source imports heavy packages statically. In the bundles for Node, each is loaded when it is first used.
import { build, type Metafile, type Plugin } from 'esbuild';
import { FOR_ANY_RUNTIME, FOR_NODE } from './options';

/** Most inputs need none of these, and loading them all would double the time that a command takes to start. */
const LAZY_PACKAGES = {
  core: /^(?:yaml|toml-eslint-parser|fflate|ignore|@lezer\/\w+|@cfworker\/json-schema|@smithy\/eventstream-codec|@exodus\/bytes\/(?:base64|utf16|single-byte)\.js)$/,
  hosts: /^(?:cross-spawn|write-file-atomic|marked|string-width|vscode-languageclient\/node)$/,
};

/** vscode-languageserver imports these for transports and helpers that the server does not use. */
const LAZY_NODE_MODULES = /^(?:node:)?(?:child_process|crypto|os)$/;

/** Stands in for a module until one of its exports is read. esbuild keeps the prototype of a module that it imports. */
export const standInFor = (load: string): string => `
  let loaded;
  const read = (_, name) => (loaded ??= ${load})[name] ?? (name === 'default' ? loaded : undefined);
  module.exports = Object.create(new Proxy({}, { get: read }), { __esModule: { value: true } });`;

const fileOf = (name: string): string => `vendor/${name.replace(/^@|\.js$/g, '').replace(/\W+/g, '-')}`;

/** Replaces each lazy package with its stand-in, and adds its name to `found`. */
export const deferLazyPackages = (found: Set<string>): Plugin => ({
  name: 'defer-lazy-packages',
  setup({ onResolve, onLoad }): void {
    onResolve({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: LAZY_NODE_MODULES }, ({ path }) => ({ path, namespace: 'lazy' }));
    for (const filter of Object.values(LAZY_PACKAGES)) {
      onResolve({ filter }, ({ path, importer }) => {
        if (importer.includes('node_modules')) return undefined;
        found.add(path);
        return { path: `./${fileOf(path)}.js`, namespace: 'lazy', sideEffects: false };
      });
    }
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ contents: standInFor(`require('${path}')`) }));
  },
});

/** Gives each package a file of its own. Those of the core work anywhere, as a user's bundler may follow `require`. */
export async function buildLazyPackages(found: Set<string>): Promise<Metafile[]> {
  const entriesOf = (pattern: RegExp): Record<string, string> =>
    Object.fromEntries([...found].filter((name) => pattern.test(name)).map((name) => [fileOf(name), name]));
  const results = await Promise.all([
    build({ ...FOR_ANY_RUNTIME, format: 'cjs', outdir: 'dist', entryPoints: entriesOf(LAZY_PACKAGES.core) }),
    build({ ...FOR_NODE, entryPoints: entriesOf(LAZY_PACKAGES.hosts) }),
  ]);
  return results.map(({ metafile }) => metafile);
}
