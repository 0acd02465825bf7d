import { expect, test } from 'vitest';
import { normalize } from '../../shared';
import { sourceOf } from '../responses/read';
import { completion } from '../responses/wire';
import { PRINTERS } from './wrappers';

// Records of one shape repeat most lines, but at other offsets.
test.each(['pretty JSON', 'console.dir'])('each of many records in %s is read and placed as if alone', (name) => {
  const texts = ['a', 'a much longer answer\nof two lines, '.repeat(4), '', 'a', '雨'];
  const records = texts.map((content, index) =>
    PRINTERS[name]({ note: content, reply: completion({ content }, 'stop', { id: `r${index}` }) }),
  );
  const summariesOf = (log: string) => normalize(log).map((response) => [response.content, sourceOf(log, response)]);
  const summaries = summariesOf(records.join('\n'));
  expect(summaries.map(([content]) => content)).toEqual(texts);
  expect(summaries).toEqual(records.flatMap(summariesOf));
});
