import { describe, expect, test } from 'vitest';
import { normalize, verdictOf } from '../../../shared';
import { faultsOf, only } from '../read';
import { chunk, sse, wire } from '../wire';

const CUT = sse([chunk({ role: 'assistant', content: 'a' })]);
const under = (prefix: string, text: string) => text.replace(/^(?=.)/gm, prefix);
const summariesOf = (text: string) => normalize(text).map((response) => [response.content, verdictOf(response)]);

describe('lost events', () => {
  const rest = sse([chunk({ content: 'c' }, 'stop')]);
  test.each([
    ['left out by hand', `${CUT}...\n${rest}`, 'events-elided'],
    [
      'shortened to nearly nothing',
      under('INFO chunk ', `${CUT}{"i\n${rest}`).replaceAll('data: ', ''),
      'event-damaged',
    ],
    [
      'with a name and no data',
      wire('anthropic-messages', { text: ['a', 'b', 'c'] }).stream.replace(/data: .*"b".*\n/, ''),
      'event-damaged',
    ],
  ])('%s', (_, text, code) => {
    const response = only(text);
    expect([response.content, faultsOf(response)]).toEqual(['ac', [code]]);
  });
});

test('a name that is logged twice is no lost event', () => {
  const doubled = wire('anthropic-messages', { text: ['a', 'b'] }).stream.replace(/^event: .*\n/gm, '$&$&');
  expect(summariesOf(doubled)).toEqual([['ab', 'complete']]);
});
