// Writes the VSIX. An editor resolves no relative link in an extension's README, and without a
// repository there is no URL to put before them, so the packaged README goes without.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';

const README = 'out/README.md';
const RELATIVE_IMAGE = /!\[[^\]]*\]\((?!https:)[^)]*\)\n*/g;
const RELATIVE_LINK = /\[([^\]]*)\]\((?!https:|#)[^)]*\)/g;

mkdirSync('out', { recursive: true });
writeFileSync(README, readFileSync('README.md', 'utf8').replace(RELATIVE_IMAGE, '').replace(RELATIVE_LINK, '$1'));
void createVSIX({ dependencies: false, allowMissingRepository: true, readmePath: README });
