import { basename, join } from 'node:path';
import { startEditor } from './editor';
import { ROOT } from './folders';
import { runSuites, type Tally } from './suite';

const optionsOf = (file: string) => ({ isTrusted: require(file).isTrusted === true, language: require(file).language });

/**
 * The workspace is untrusted unless a file exports `isTrusted`, so most tests also show that Restricted Mode works.
 * A file that exports `language` gets an editor with that display language.
 */
export async function runUiSuites(files: string[], filter: string): Promise<Tally> {
  const hasMatch = (file: string) =>
    Object.keys(require(file).tests).some((name) => `${basename(file)}: ${name}`.includes(filter));
  const total = { passed: 0, failed: 0 };
  for (const group of Map.groupBy(files.filter(hasMatch), (file) => JSON.stringify(optionsOf(file))).values()) {
    const { passed, failed } = await runInOneEditor(group, filter);
    total.passed += passed;
    total.failed += failed;
  }
  return total;
}

async function runInOneEditor(files: string[], filter: string): Promise<Tally> {
  const suites = Object.fromEntries(files.map((file) => [basename(file), require(file).tests]));
  const editor = await startEditor(optionsOf(files[0]));
  const tally = await runSuites(suites, filter, async (test, title) => {
    try {
      await editor.reset();
      await test(editor);
      // Fails if the extension host has crashed.
      await editor.evaluate(() => {});
    } catch (error) {
      const path = join(ROOT, 'out', `${title.replace(/\W+/g, '-')}.png`);
      await editor.page.screenshot({ path });
      console.log(`The screen at the failure: ${path}`);
      throw error;
    }
  });
  await editor.stop();
  return tally;
}
