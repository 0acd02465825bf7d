// The CommonJS bundles for Node: the library, the command line, the extension and its worker.

import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Metafile, type Plugin } from 'esbuild';
import { copyFloors, deferFloors } from './lazy-floors';
import { buildSplitProgram } from './lazy-modules';
import { buildLazyPackages, deferLazyPackages } from './lazy-packages';
import { FOR_NODE, isDebug } from './options';
import { deferTranslations, writeTranslations } from './translations';

/** Editor features other than diagnostics, all that reads responses, and the constraints, which most configs never need. */
const NOT_FOR_LINTING = new RegExp(
  [
    '^shared/ide/(?:completion/|inventory/|convert/|preview/|schema-check/|pasted-tree|hover|declare-model|lint-pasted|lint-selection|model-rows)',
    '^shared/(?:capture|responses|exchanges|analysis|probe)/',
    '^shared/protocols/[^/]+/response$',
    '^shared/(?:catalog|lint)/constraints(?:/|$)',
  ].join('|'),
);

/** All but the facade's own files and the few small modules that activation uses. */
const NOT_FOR_ACTIVATION =
  /^shared\/(?!base\/|syntax\/file-types$|ide(?:\/(?:index|linting|normalizing|probing|recording|lsp-extensions))?$)/;

/**
 * The modules that a program does not need to start. Other modules may use their exports only inside functions:
 * a use at the top level would load them at once, or fail. test/server/start-up.test.ts checks that.
 */
const LAZY_MODULES: Record<string, RegExp> = {
  'cli-lsp': NOT_FOR_LINTING,
  'cli-lint': NOT_FOR_LINTING,
  extension: NOT_FOR_ACTIVATION,
};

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

/** Each of those files has its own copy of the core, which must know the locale before any module renders its help. */
const followLocale: Plugin = {
  name: 'follow-locale',
  setup({ initialOptions }): void {
    initialOptions.inject = ['server/cli/locale.ts'];
  },
};

/** esbuild leaves such characters in regular expressions, and one of them makes V8 hold and scan two bytes for each. */
function escapeNonAscii(file: string): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}

export async function buildPrograms(): Promise<Metafile[]> {
  const commands: Record<string, string> = {};
  const lazyPackages = new Set<string>();
  const deferring = [deferLazyPackages(lazyPackages), deferFloors, deferTranslations];
  const cli = await build({
    ...FOR_NODE,
    plugins: [splitCommands(commands), followLocale, ...deferring],
    entryPoints: { cli: 'server/cli/main.ts' },
  });
  copyFloors();
  writeTranslations();
  const entryPoints = {
    index: 'shared/index.ts',
    ...commands,
    extension: 'client/extension.ts',
    worker: 'client/worker/main.ts',
  };
  const metafiles = await Promise.all(
    Object.entries(entryPoints).map(async ([name, entry]) => {
      const plugins = name in commands ? [followLocale, ...deferring] : deferring;
      const lazyModules = LAZY_MODULES[name];
      if (lazyModules) return buildSplitProgram({ name, entry, lazyModules }, plugins);
      return (await build({ ...FOR_NODE, plugins, entryPoints: { [name]: entry } })).metafile;
    }),
  );
  if (!isDebug) metafiles.flatMap(({ outputs }) => Object.keys(outputs)).forEach(escapeNonAscii);
  return [cli.metafile, ...metafiles, ...(await buildLazyPackages(lazyPackages))];
}
