// A first tour: builds the VSIX, runs the command line on examples/, and opens them in VS Code.
import { execSync, spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import { name, version } from '../package.json';

const root = resolve('.');
const examples = resolve('examples');

function show(...args: string[]): void {
  console.log(`\n$ ${name} ${args.join(' ')}\n`);
  const { status } = spawnSync(process.execPath, ['dist/cli.js', ...args], { stdio: 'inherit' });
  // Some examples have faults on purpose, and for those a command exits with 1.
  if (status !== 0 && status !== 1) process.exit(status ?? 1);
}

// Through the platform's shell, as `code` is a batch file on Windows.
const code = (args: string): boolean => spawnSync(`code ${args}`, { shell: true, stdio: 'ignore' }).status === 0;

console.log('Building the extension…');
execSync('npm run package', { stdio: ['ignore', 'ignore', 'inherit'] });
show('inventory', 'examples/app');
show('lint', 'examples');
for (const file of globSync('examples/responses/*', { exclude: ['**/*.schema.json'] }).sort()) show('normalize', file);

if (code(`--new-window --extensionDevelopmentPath="${root}" "${examples}"`)) {
  console.log('\nThe examples are open in VS Code, with the extension loaded.');
} else {
  console.log(`
The \`code\` command is not on the PATH. To try the extension, run "Extensions: Install from VSIX…" in VS Code, choose
  ${resolve(`${name}-${version}.vsix`)}
and open the folder
  ${examples}`);
}
