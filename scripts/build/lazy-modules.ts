// Splits a program in two: what it needs to start, and modules of the core that it loads on first use.
import { writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build, type Metafile, type OutputFile, type Plugin, transform } from 'esbuild';
import { standInFor } from './lazy-packages';
import { FOR_NODE } from './options';

export interface SplitProgram {
  name: string;
  entry: string;
  /** Matches paths from the project's root, without the extension. What only these modules import is lazy too. */
  lazyModules: RegExp;
}

const STAND_IN = 'stand-in';
const LAZY_ENTRY = 'lazy-entry';

const moduleOf = (file: string): string => relative('.', file).replaceAll(sep, '/').replace(/\.ts$/, '');

/** The modules whose stand-ins are in the output. */
const usedStandIns = ({ outputs }: Metafile): string[] =>
  Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([file, { bytesInOutput }]) => file.startsWith(`${STAND_IN}:`) && bytesInOutput > 0)
    .map(([file]) => file.slice(STAND_IN.length + 1));

const standIns = ({ name, lazyModules }: SplitProgram): Plugin => ({
  name: 'stand-ins',
  setup({ onResolve, onLoad }): void {
    onResolve({ filter: /^\./, namespace: 'file' }, ({ path, importer, resolveDir }) => {
      const target = moduleOf(join(resolveDir, path));
      const isDeferred = lazyModules.test(target) && !lazyModules.test(moduleOf(importer));
      return isDeferred ? { path: target, namespace: STAND_IN, sideEffects: false } : undefined;
    });
    onResolve({ filter: /./, namespace: STAND_IN }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /./, namespace: STAND_IN }, ({ path }) => ({
      contents: standInFor(`require('./${name}.lazy.js')['${path}']`),
    }));
  },
});

/** As this also imports the program, all that the program needs to start becomes one shared chunk. */
const lazyEntry = (entry: string, modules: string[]): Plugin => ({
  name: LAZY_ENTRY,
  setup({ onResolve, onLoad }): void {
    const lines = [`export * from './${entry}';`, ...modules.map((path) => `export * as '${path}' from './${path}';`)];
    onResolve({ filter: new RegExp(`^${LAZY_ENTRY}$`) }, ({ path }) => ({ path, namespace: LAZY_ENTRY }));
    onLoad({ filter: /./, namespace: LAZY_ENTRY }, () => ({ contents: lines.join('\n'), resolveDir: '.' }));
  },
});

/** esbuild can split only ES modules, and only CommonJS can load a file synchronously on demand. */
async function writeAsCommonJs({ path, text }: OutputFile): Promise<void> {
  const { platform, target, minify, sourcemap } = FOR_NODE;
  const { code } = await transform(text, { format: 'cjs', platform, target, minify, sourcemap: sourcemap && 'inline' });
  writeFileSync(path, code);
}

export async function buildSplitProgram(program: SplitProgram, plugins: Plugin[]): Promise<Metafile> {
  const { name, entry } = program;
  // Each pass shows which stand-ins are in use, and the next adds their modules to the lazy file.
  for (let modules: string[] = []; ;) {
    const { metafile, outputFiles } = await build({
      ...FOR_NODE,
      write: false,
      format: 'esm',
      splitting: true,
      sourcemap: FOR_NODE.sourcemap && 'inline',
      chunkNames: `${name}.start`,
      entryPoints: { [name]: entry, [`${name}.lazy`]: LAZY_ENTRY },
      plugins: [standIns(program), lazyEntry(entry, modules), ...plugins],
    });
    const missing = usedStandIns(metafile).filter((module) => !modules.includes(module));
    if (missing.length === 0) {
      await Promise.all(outputFiles.map(writeAsCommonJs));
      return metafile;
    }
    modules = [...modules, ...missing];
  }
}
