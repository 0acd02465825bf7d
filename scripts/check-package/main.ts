// Checks what we publish as its users get it: the VSIX, and the npm package installed outside the checkout.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { name, version } from '../../package.json';
import { FAULTY_CONFIG, REPLY } from './exercise';
import { run } from './run';
import { checkBundles, checkNode } from './runtimes';
import { checkTypes } from './types';

const MAX_VSIX_BYTES = 2_000_000;

function checkVsix(): void {
  run('npm run package', '.');
  const { size } = statSync(`${name}-${version}.vsix`);
  assert(size < MAX_VSIX_BYTES, `The VSIX has ${size} bytes.`);
  console.log(`ok  the VSIX has ${Math.round(size / 1000)} kB`);
}

function install(spec: string, project: string): void {
  mkdirSync(project);
  const files = { 'package.json': { private: true }, 'reply.json': REPLY, 'config.json': FAULTY_CONFIG };
  for (const [file, value] of Object.entries(files)) writeFileSync(join(project, file), JSON.stringify(value));
  run(`npm install --no-audit --no-fund --prefer-offline "${spec}"`, project);
  console.log(`ok  installed from ${spec}`);
}

function checkCommandLine(project: string): void {
  const cli = (args: string, status?: number): Record<string, unknown>[] =>
    JSON.parse(run(`npm exec --no -- ${name} ${args} --format json`, project, status));
  assert.equal(cli('normalize reply.json')[0]?.content, 'Hello');
  assert.equal(cli('lint config.json', 1)[0]?.severity, 'error');
  console.log('ok  the command line');
}

/** A repository of the files as they are now, so that the check also holds before a commit. */
function commitCopy(repository: string): void {
  const files = execSync('git ls-files -z --cached --others --exclude-standard', { encoding: 'utf8' }).split('\0');
  for (const file of files) if (statSync(file, { throwIfNoEntry: false })) cpSync(file, join(repository, file));
  run('git init', repository);
  run('git add --all', repository);
  run('git -c user.name=check -c user.email=check@example.com commit --no-gpg-sign --message copy', repository);
}

async function main(scratch: string): Promise<void> {
  checkVsix();

  const fromTarball = join(scratch, 'from-tarball');
  run(`npm pack --pack-destination "${scratch}"`, '.');
  install(join(scratch, `${name}-${version}.tgz`), fromTarball);
  checkCommandLine(fromTarball);
  checkNode(fromTarball);
  await checkBundles(fromTarball);
  checkTypes(fromTarball);

  const fromGit = join(scratch, 'from-git');
  commitCopy(join(scratch, 'repository'));
  install(`git+${pathToFileURL(join(scratch, 'repository'))}`, fromGit);
  checkCommandLine(fromGit);
  checkNode(fromGit);
}

const scratch = mkdtempSync(join(tmpdir(), `${name}-`));
void main(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
