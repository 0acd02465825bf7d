import { execSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { globbySync } from 'globby';
import { licencesOf } from './licences';

const isDebug = process.argv.includes('--debug');
const CORE = join(process.cwd(), 'shared', sep);
const common = {
  bundle: true,
  metafile: true,
  minify: !isDebug,
  sourcemap: isDebug,
  logLevel: 'warning',
} as const satisfies BuildOptions;
// Without mainFields, jsonc-parser's UMD build is taken, which fails once bundled.
const forNode = {
  ...common,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  supported: { 'dynamic-import': false },
  outdir: 'dist',
} as const satisfies BuildOptions;

/** Most inputs need none of these, and loading them all would double the time that a command takes to start. */
const LAZY_PACKAGES =
  /^(?:yaml|ignore|globby|write-file-atomic|@lezer\/\w+|@cfworker\/json-schema|@smithy\/eventstream-codec|@exodus\/bytes\/(?:base64|utf16|single-byte)\.js)$/;

/** Stands in for a package until one of its exports is read. esbuild keeps the prototype of a module that it imports. */
const lazyModule = (file: string): string => `
  let loaded;
  const read = (_, name) => (loaded ??= require('./${file}.js'))[name] ?? (name === 'default' ? loaded : undefined);
  module.exports = Object.create(new Proxy({}, { get: read }), { __esModule: { value: true } });`;

/** A lazy package, or one that a host loads with `require`, gets a file of its own, read only when an input needs it. */
function splitLazyPackages(found: Map<string, string>): Plugin {
  return {
    name: 'split-lazy-packages',
    setup({ onResolve, onLoad }): void {
      onResolve({ filter: /^[@a-z][^:]*$/ }, ({ path, kind, importer }) => {
        const isRequired = kind === 'require-call';
        if (importer.includes('node_modules') || !(isRequired || LAZY_PACKAGES.test(path))) return undefined;
        const file = `vendor/${path.replace(/^@|\.js$/g, '').replace(/\W+/g, '-')}`;
        found.set(file, path);
        return isRequired ? { path: `./${file}.js`, external: true } : { path: file, namespace: 'lazy' };
      });
      onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ contents: lazyModule(path) }));
      onResolve({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
    },
  };
}

/** No module of the core does anything when it loads, so a bundle leaves out the parts of the facade that it does not use. */
const pureCore: Plugin = {
  name: 'pure-core',
  setup({ onResolve, resolve }): void {
    onResolve({ filter: /^\./ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
      if (pluginData || !join(resolveDir, path).startsWith(CORE)) return undefined;
      return { ...(await resolve(path, { kind, resolveDir, importer, pluginData: true })), sideEffects: false };
    });
  },
};

const COMMANDS = ['lint', 'normalize', 'request', 'models', 'lsp'];

/** Each command gets a file of its own, as Node scans all of a file before it runs any of it. */
const splitCommands: Plugin = {
  name: 'split-commands',
  setup({ onResolve }): void {
    onResolve({ filter: new RegExp(`^\\./(?:${COMMANDS.join('|')})$`) }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path: `./cli-${basename(path)}.js`, external: true } : undefined,
    );
  },
};

/** esbuild leaves such characters in regular expressions, and one of them makes V8 hold and scan two bytes for each. */
function escapeNonAscii(file: string): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}

async function main(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  const lazyPackages = new Map<string, string>();
  const product = await build({
    ...forNode,
    plugins: [splitLazyPackages(lazyPackages), splitCommands, pureCore],
    entryPoints: {
      index: 'shared/index.ts',
      cli: 'server/cli/main.ts',
      ...Object.fromEntries(COMMANDS.map((name) => [`cli-${name}`, `server/cli/${name}.ts`])),
      extension: 'client/extension.ts',
      worker: 'client/worker/main.ts',
    },
  });
  if (!isDebug) Object.keys(product.metafile.outputs).forEach(escapeNonAscii);
  const vendor = await build({ ...forNode, entryPoints: Object.fromEntries(lazyPackages) });
  const webviews = await build({
    ...common,
    plugins: [pureCore],
    target: 'chrome114',
    outdir: 'dist/webview',
    entryPoints: globbySync('client/webview/*/main.tsx').map((file) => ({ in: file, out: basename(dirname(file)) })),
  });
  const bundled = [product, vendor, webviews].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(bundled));
  execSync('tsc --project shared', { stdio: 'inherit' });
}

void main();
