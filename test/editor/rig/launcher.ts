#!/usr/bin/env -S node --import tsx
// Takes the place of VS Code's executable for @vscode/test-electron, and runs the suite in code-server.
import { parseArgs } from 'node:util';
import { startCodeServer } from './code-server';
import { PATIENCE } from './suite';

const NOISE = /socket|connection|gallery|Service Worker/;

async function main() {
  const { values, positionals } = parseArgs({ strict: false, allowPositionals: true });
  setTimeout(() => process.exit(124), 20 * PATIENCE);
  const { page, openFolder, stop } = await startCodeServer();
  // The workbench reports a test run through these two globals.
  await page.exposeFunction('codeAutomationLog', (_level, parts) => !NOISE.test(parts[0]) && console.log(...parts));
  await page.exposeFunction('codeAutomationExit', (code) => void stop().then(() => process.exit(code)));
  await openFolder(positionals[0], {
    extensionDevelopmentPath: String(values.extensionDevelopmentPath),
    extensionTestsPath: String(values.extensionTestsPath),
  });
}

void main();
