import { Position, Range } from 'vscode';
import type * as core from '../../shared/ide';

const START = new Position(0, 0);

/** The range is relative to `origin`, such as the start of a selection. */
export function toRange({ start, end }: core.Range, origin = START): Range {
  const place = ({ line, character }: core.Position): Position =>
    new Position(origin.line + line, character + (line === 0 ? origin.character : 0));
  return new Range(place(start), place(end));
}
