// The installed library in Node, and bundled for Node, a browser and an edge runtime.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { type BuildOptions, buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { name } from '../../package.json';
import { EXERCISE, EXPECTED, IMPORTED } from './exercise';
import { run } from './run';

const WITH_IMPORT = `import ${IMPORTED} from '${name}';\n${EXERCISE}`;
const WITH_REQUIRE = `const ${IMPORTED} = require('${name}');\n${EXERCISE}`;

function expectResults(runtime: string, printed: string): void {
  assert.deepEqual({ runtime, ...JSON.parse(printed) }, { runtime, ...EXPECTED });
  console.log(`ok  ${runtime}`);
}

function bundle(project: string, contents: string, options: BuildOptions): string {
  const stdin = { contents, resolveDir: project };
  return buildSync({ stdin, bundle: true, minify: true, ...options, write: false }).outputFiles[0]?.text ?? '';
}

function runInNode(project: string, file: string, code: string): string {
  writeFileSync(join(project, file), code);
  return run(`node ${file}`, project);
}

async function runInChromium(code: string): Promise<string> {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? run('command -v chromium', '.').trim(),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND'],
  });
  try {
    const page = await browser.newPage();
    const printed = new Promise<string>((resolve, reject) => {
      page.on('console', (message) => resolve(message.text())).on('pageerror', reject);
    });
    return (await Promise.all([printed, page.addScriptTag({ content: code, type: 'module' })]))[0];
  } finally {
    await browser.close();
  }
}

/** Only the language and a few web APIs: no `Buffer`, `process` or `require`, and `eval` throws. */
function runInEdgeRuntime(code: string): string {
  let printed = '';
  const console = { log: (text: string) => (printed += text) };
  const globals = { console, TextDecoder, TextEncoder, URL, URLSearchParams, atob, btoa, performance, structuredClone };
  runInNewContext(code, globals, { displayErrors: false, contextCodeGeneration: { strings: false, wasm: false } });
  return printed;
}

export function checkNode(project: string): void {
  expectResults('import in Node', runInNode(project, 'use.mjs', WITH_IMPORT));
  expectResults('require in Node', runInNode(project, 'use.cjs', WITH_REQUIRE));
}

export async function checkBundles(project: string): Promise<void> {
  const forNode = { platform: 'node', format: 'esm' } as const;
  const nodeBundles = {
    'bundled for Node ESM': bundle(project, WITH_IMPORT, forNode),
    'bundled for Node ESM without the "module" condition': bundle(project, WITH_IMPORT, { ...forNode, conditions: [] }),
    'bundled for Node ESM from require': bundle(project, WITH_REQUIRE, forNode),
  };
  for (const [runtime, code] of Object.entries(nodeBundles))
    expectResults(runtime, runInNode(project, 'bundle.mjs', code));

  const forBrowser = { platform: 'browser', format: 'esm' } as const;
  expectResults('bundled for a browser, in Chromium', await runInChromium(bundle(project, WITH_IMPORT, forBrowser)));
  const forEdge = {
    platform: 'neutral',
    format: 'iife',
    conditions: ['workerd', 'edge-light', 'worker'],
  } as BuildOptions;
  expectResults('bundled for an edge runtime', runInEdgeRuntime(bundle(project, WITH_IMPORT, forEdge)));

  const sizeOf = (names: string): number =>
    Math.round(bundle(project, `export ${names} from '${name}';`, forBrowser).length / 1000);
  const [part, whole] = [sizeOf('{ normalize }'), sizeOf('*')];
  // It needs the catalogue for costs and `yaml` for cassettes, but no parser of code and no translation.
  assert(part < 0.7 * whole, `A bundle of normalize alone has ${part} of ${whole} kB.`);
  console.log(`ok  a bundle of normalize alone has ${part} of ${whole} kB`);
}
