// The installed library's types, under the settings that projects commonly have.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { devDependencies, name } from '../../package.json';
import { run } from './run';

// An import without types would be `any`, and then the expected error would not come.
const USE = `import { buildRequest, lint, normalize, type Finding } from '${name}';
export const findings: Finding[] = [...lint('', { filename: 'a.json' }), ...buildRequest({ model: 'm' }).findings];
// @ts-expect-error
export const content: number = normalize('')[0].content;`;

const RESOLUTIONS = {
  node10: { module: 'commonjs', files: ['use.ts'] },
  node16: { module: 'node16', files: ['use.mts', 'use.cts'] },
  nodenext: { module: 'nodenext', files: ['use.mts', 'use.cts'] },
  bundler: { module: 'esnext', files: ['use.ts'] },
};
const ENVIRONMENTS = [
  { lib: ['es2020'], types: [] },
  { lib: ['es2020', 'dom'], types: [] },
  { lib: ['es2020'], types: ['node'] },
  { lib: ['es2020', 'dom'], types: ['node'] },
];

function check(project: string, tsc: string, moduleResolution: keyof typeof RESOLUTIONS, environment: object): void {
  const { module, files } = RESOLUTIONS[moduleResolution];
  const strict = { strict: true, skipLibCheck: false, skipDefaultLibCheck: true, noEmit: true, target: 'es2020' };
  const compilerOptions = { ...strict, module, moduleResolution, ...environment };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  run(`node "${tsc}" --project .`, project);
}

export function checkTypes(project: string): void {
  // Not a dependency of ours, where its `tsc` would replace the current one.
  const packages = `typescript@5.0.4 @types/node@${devDependencies['@types/node']}`;
  run(`npm install --no-audit --no-fund --ignore-scripts --prefer-offline ${packages}`, project);
  for (const file of ['use.ts', 'use.mts', 'use.cts']) writeFileSync(join(project, file), USE);

  const [current, oldest] = ['.', project].map((root) => resolve(root, 'node_modules/typescript/bin/tsc')) as [
    string,
    string,
  ];
  for (const environment of ENVIRONMENTS) {
    // TypeScript 7 no longer has node10, and 5.0 cannot read the types of Node 26.
    if (environment.types.length === 0) check(project, oldest, 'node10', environment);
    for (const resolution of ['node16', 'nodenext', 'bundler'] as const)
      check(project, current, resolution, environment);
  }
  for (const resolution of ['node16', 'nodenext', 'bundler'] as const)
    check(project, oldest, resolution, { lib: ['es2020'], types: [] });
  console.log(`ok  types, with TypeScript 5.0 and ${devDependencies.typescript}`);
}
