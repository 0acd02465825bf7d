import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function licenceOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The licence texts of every package that has a file among `bundledFiles`. */
export function licencesOf(bundledFiles: string[]): string {
  const folders = bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  return `${[...new Set(folders)]
    .sort()
    .map(licenceOf)
    .join(`\n\n${'-'.repeat(72)}\n\n`)}\n`;
}
