import { parseJson } from '../../../base/json';
import { LineSplitter, rangeIn } from '../../lines';
import type { Line } from '../../types';
import { UNREAD } from '../unread';
import type { RecordSink, Splitter } from './splitter';

/** A record on each line. */
export function jsonLinesSplitter(sink: RecordSink, firstLine: number, relevant = /^/): Splitter {
  let number = firstLine;

  function read(line: Line): void {
    const { text } = line;
    // Standard error may stand between the records. Only a line with JSON in it can hold a reply.
    if (text.charCodeAt(0) === 0x7b ? !relevant.test(text) : !text.includes('{"')) return;
    const placed = { ...line, number };
    const value = parseJson(text);
    if (value === undefined) sink.unread(UNREAD.broken(), rangeIn(placed, 0, text.length));
    else sink.record({ value, json: text, locate: (start, end) => rangeIn(placed, start, end) });
  }

  const lines = new LineSplitter({
    line(line): void {
      read(line);
      if (!line.isOpenEnded) number++;
    },
    lose(_, { start, end }): void {
      sink.unread(UNREAD.tooLarge(), { start: { ...start, line: number }, end: { ...end, line: number++ } });
    },
  });

  return {
    push: (text) => lines.push(text),
    settle(): void {
      if (lines.lastCharacter === '}' && parseJson(lines.held) !== undefined) lines.flush(true);
    },
    end: () => lines.flush(false),
  };
}
