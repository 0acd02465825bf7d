import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { buildLibrary } from './library';
import { licencesOf } from './licences';
import { buildPrograms } from './programs';
import { buildWebviews } from './webviews';

async function main(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  mkdirSync('dist');
  const metafiles = await Promise.all([buildPrograms(), buildLibrary(), buildWebviews()]);
  const bundled = metafiles.flat().flatMap(({ inputs }) => Object.keys(inputs));
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(bundled));
}

void main();
