// The library's ES modules and types. Its CommonJS bundle is one of the programs.
import { execSync } from 'node:child_process';
import { copyFileSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { FOR_ANY_RUNTIME } from './options';

const INDEX = 'shared/index.ts';
const AS_MODULES = {
  ...FOR_ANY_RUNTIME,
  format: 'esm',
  outdir: 'dist/esm',
  outExtension: { '.js': '.mjs' },
} as const;

/** For bundlers, browsers and edge runtimes. Split along the index's imports, so that a bundler can drop whole files. */
async function buildModules(parts: string[]): Promise<Metafile> {
  const { metafile } = await build({ ...AS_MODULES, splitting: true, entryPoints: [INDEX, ...parts] });
  writeFileSync('dist/esm/package.json', '{ "sideEffects": false }\n');
  return metafile;
}

/**
 * `import` in Node gets the CommonJS bundle, in which heavy packages are lazy. Node scans the text of a CommonJS file
 * that is imported, so a one-line file stands in between.
 */
function writeNodeImport(names: string[]): void {
  writeFileSync('dist/import.cjs', "exports.library = require('./index.js');\n");
  writeFileSync(
    'dist/index.mjs',
    `import bridge from './import.cjs';\nexport const { ${names.join(', ')} } = bridge.library;\n`,
  );
}

/** The package has no dependencies, so it ships the one package's types that our own refer to. */
function includeLezerTypes(): void {
  copyFileSync('node_modules/@lezer/common/dist/index.d.ts', 'dist/types/lezer.d.ts');
  for (const file of globSync('dist/types/*/**/*.d.ts')) {
    const path = posix.relative(posix.dirname(file), 'dist/types/lezer');
    writeFileSync(file, readFileSync(file, 'utf8').replace(/(["'])@lezer\/common\1/g, `'${path}'`));
  }
}

function writeTypes(): void {
  execSync('tsc --project shared --noEmit false --noCheck --declaration --emitDeclarationOnly --outDir dist/types', {
    stdio: 'inherit',
  });
  includeLezerTypes();
  writeFileSync('dist/types/index.d.mts', "export * from './index.js';\n");
}

export async function buildLibrary(): Promise<Metafile[]> {
  const { inputs, outputs } = (await build({ ...AS_MODULES, write: false, entryPoints: [INDEX] })).metafile;
  writeNodeImport(Object.values(outputs).flatMap(({ exports }) => exports));
  writeTypes();
  return [await buildModules(inputs[INDEX]?.imports.map(({ path }) => path) ?? [])];
}
