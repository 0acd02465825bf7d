// Compares a translation with the messages in the source.
import { globSync, readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { parser } from '@lezer/javascript';
import type { Template, Translation } from '../shared/base/message';

export interface SourceMessage {
  file: string;
  id: string;
  /** The key of its translation. */
  english: string;
}

/** A host's modules cannot load outside the host, so only the calls are run, with the file's string constants. */
function messagesIn(file: string): SourceMessage[] {
  const text = readFileSync(file, 'utf8');
  if (!text.includes('defineMessages(')) return [];
  const code: string[] = text.match(/^const [A-Z_]+ =\s+'.*';$/gm) ?? [];
  const tree = parser.configure({ dialect: file.endsWith('x') ? 'ts jsx' : 'ts' }).parse(text);
  tree.iterate({
    enter({ name, from, to }): void {
      if (name === 'CallExpression' && text.startsWith('defineMessages(', from)) code.push(text.slice(from, to));
    },
  });
  const found: SourceMessage[] = [];
  runInNewContext(code.join(';'), {
    defineMessages(scope: string, templates: Record<string, Template>): void {
      for (const [key, template] of Object.entries(templates))
        found.push({ file, id: `${scope}.${key}`, english: typeof template === 'string' ? template : template.other });
    },
  });
  return found;
}

export const sourceMessages = (): SourceMessage[] =>
  globSync('{shared,server,client}/**/*.{ts,tsx}').sort().flatMap(messagesIn);

/** Named values and code, which a translation must keep as they are. */
const fixedPartsOf = (template: string): string[] => [...new Set(template.match(/`[^`]+`|\{\w+\}|--[a-z-]+/g))].sort();

/** One line for each text that is not translated, no longer exists, or has other values or code in the translation. */
export function faultsOf(translation: Translation, messages: SourceMessage[]): string[] {
  const missing = messages.filter(({ english }) => !translation[english]);
  const inUse = new Set(messages.map(({ english }) => english));
  const wrong = Object.entries(translation).flatMap(([english, translated]) => {
    if (!inUse.has(english)) return `Stale: ${JSON.stringify(english)}`;
    const [expected, found] = [english, translated].map((text) => fixedPartsOf(text).join(' '));
    return expected === found ? [] : `Has "${found}" instead of "${expected}": ${JSON.stringify(english)}`;
  });
  return [...missing.map(({ file, id, english }) => `Missing ${id} (${file}): ${JSON.stringify(english)}`), ...wrong];
}
