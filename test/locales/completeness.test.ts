import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import english from '../../package.nls.json';
import chinese from '../../package.nls.zh-cn.json';
import { faultsOf, sourceMessages } from '../../scripts/translation-faults';
import { simplifiedChinese } from '../../shared/locales/zh-cn';

const read = (file: string) => readFileSync(file, 'utf8');

test('each message is translated with its values and its code, and no translation is stale', () => {
  const messages = sourceMessages();
  expect(messages.length).toBeGreaterThan(1000);
  expect(faultsOf(simplifiedChinese(), messages)).toEqual([]);
});

test.each([
  [{}, 'Missing a.set (a.ts): "Set `n` to {value}."'],
  [{ 'Set `n` to {value}.': '请将 `n` 设为 {value}。', 'Gone.': '没了。' }, 'Stale: "Gone."'],
  [{ 'Set `n` to {value}.': '请设置 `n`。' }, 'Has "`n`" instead of "`n` {value}": "Set `n` to {value}."'],
  [{ 'Set `n` to {value}.': '请设为 {value}。' }, 'Has "{value}" instead of "`n` {value}": "Set `n` to {value}."'],
])('the check finds the fault in %o', (translation, fault) => {
  expect(faultsOf(translation, [{ file: 'a.ts', id: 'a.set', english: 'Set `n` to {value}.' }])).toEqual([fault]);
});

test('no message is translated in two files', () => {
  const keys = globSync('shared/locales/zh-cn/*.json').flatMap((file) => Object.keys(JSON.parse(read(file))));
  expect(keys).toHaveLength(Object.keys(simplifiedChinese()).length);
});

test('each text of the manifest is translated, with the same links', () => {
  const contributions = JSON.stringify(manifest.contributes);
  const keys = [...contributions.matchAll(/"%([\w.]+)%"/g)].map(([, key]) => key);
  const linksOf = (texts: object) => Object.entries(texts).map(([key, text]) => [key, text.match(/\(command:.*\)/g)]);

  expect(contributions.match(/"(?:title|name|description)":"[^%][^"]*/g)).toBeNull();
  expect(Object.keys(english).sort()).toEqual(keys.sort());
  expect(linksOf(chinese)).toEqual(linksOf(english));
});

test('each page of the walkthrough is translated', () => {
  const pages = manifest.contributes.walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown));
  const paragraphsOf = (file: string) => read(file).split('\n\n').length;
  expect(pages.map((page) => paragraphsOf(page.replace(/md$/, 'nls.zh-cn.md')))).toEqual(pages.map(paragraphsOf));
});
