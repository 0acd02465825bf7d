import { expect, test } from 'vitest';
import { importViolations } from '../../scripts/import-rules';

test.each([
  ['shared/base/a.ts', "import type { A } from '../syntax/tree';", 'shared/base comes before shared/syntax'],
  ['shared/lint/rules/a.ts', "export {\n  a,\n  type B,\n} from '../../capture/scan';", 'comes before shared/capture'],
  ['shared/responses/a.ts', "type A = import('../analysis/request').A;", 'comes before shared/analysis'],
  ['shared/lint/a.ts', "import { lint } from '..';", 'is not a folder listed'],
  ['shared/utils/a.ts', "import '../base/json';", 'shared/utils is not a folder listed'],
  ['shared/base/a.ts', "import { join } from 'path';", 'nothing of Node'],
  ['shared/base/a.ts', "const fs = require('node:fs');", 'nothing of Node'],
  ['shared/ide/a.ts', "import type { Uri } from 'vscode';", 'or the editor'],
  ['shared/ide/a.ts', "import * as rpc from '../../client/rpc';", 'nothing outside shared/'],
  ['server/cli/a.ts', "import { hover } from '../../shared/ide/hover';", 'the facade'],
  ['client/a.ts', "import type { Command } from '../server/cli/command';", 'only its own files'],
])('%s may not have %s', (file, text, reason) => {
  expect(importViolations(file, text)).toEqual([expect.stringContaining(reason)]);
});

test.each([
  ['shared/analysis/a.ts', "import type { Exchange } from '../exchanges/exchange';\nimport { Lexer } from 'yaml';"],
  ['shared/index.ts', "export * from './ide/library';"],
  ['shared/base/a.ts', "export const sample = `import { readFile } from 'node:fs';`;"],
  ['server/cli/a.ts', "import { version } from '../../package.json';\nimport { render } from '../../shared/ide';"],
])('%s may have %s', (file, text) => {
  expect(importViolations(file, text)).toEqual([]);
});
