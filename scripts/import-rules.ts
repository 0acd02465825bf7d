// Which part of the project may import which. Imports of types count too.
import { builtinModules } from 'node:module';
import { posix } from 'node:path';

/** A folder of the core imports only folders that come before it. */
const CORE_FOLDERS =
  'base locales syntax protocols catalog config calls extract lint capture responses exchanges analysis probe ide'.split(
    ' ',
  );
const FACADE = /^shared\/ide(?:\/index)?$/;

/** `import … from 'x'`, `export … from 'x'`, `import 'x'`, `import('x')` and `require('x')`, as Biome formats them. */
const IMPORT = /^(?:(?:import|export)\s[\w\s{},*$]*\bfrom|import) '([^']+)'|\b(?:import|require)\('([^']+)'\)/gm;

function packageViolation(part: string, name: string): string | undefined {
  const isNode = name.startsWith('node:') || builtinModules.includes(name);
  if (part === 'shared' && (isNode || name.startsWith('vscode')))
    return 'The core imports nothing of Node or the editor.';
  return part === 'server' && name === 'vscode' ? 'The server runs without VS Code.' : undefined;
}

function coreViolation(file: string, target: string): string | undefined {
  const [, from = ''] = file.split('/');
  const [part, to = ''] = target.split('/');
  if (part !== 'shared') return 'The core imports nothing outside shared/.';
  if (file === 'shared/index.ts') return undefined;
  const unknown = [from, to].find((folder) => !CORE_FOLDERS.includes(folder));
  if (unknown !== undefined) return `shared/${unknown} is not a folder listed in scripts/import-rules.ts.`;
  return CORE_FOLDERS.indexOf(to) > CORE_FOLDERS.indexOf(from)
    ? `shared/${from} comes before shared/${to}, so it may not import it.`
    : undefined;
}

function violationOf(file: string, specifier: string): string | undefined {
  const [part = ''] = file.split('/');
  if (!specifier.startsWith('.')) return packageViolation(part, specifier);
  const target = posix.join(posix.dirname(file), specifier);
  if (part === 'shared') return coreViolation(file, target);
  const isAllowed = target.split('/')[0] === part || FACADE.test(target) || target === 'package.json';
  return isAllowed ? undefined : 'A host imports only its own files and the facade, shared/ide.';
}

/** One line for each forbidden import. `file` is in shared/, server/ or client/, and is given from the project's root. */
export function importViolations(file: string, text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(({ 1: declared, 2: called, index }) => {
    const specifier = declared ?? called ?? '';
    const violation = violationOf(file, specifier);
    return violation ? [`${file}:${text.slice(0, index).split('\n').length} imports '${specifier}'. ${violation}`] : [];
  });
}
