import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';

/** Runs a shell command, and returns its standard output. */
export function run(command: string, cwd: string, expectedStatus = 0): string {
  const { status, stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
  assert.equal(status, expectedStatus, `${command} exited with ${status}:\n${stdout}${stderr}`);
  return stdout;
}
