import { binarySearchLast } from '../../../base/binary-search';
import type { Position, Range } from '../../../base/finding';
import { Lines } from '../../../syntax/lines';
import type { Offsets } from '../../json-spans';
import type { Locator } from '../../types';

/** No writer of JSON or YAML escapes or folds these, so the nth in a string is the nth in its source. */
const IS_LANDMARK = new Uint8Array(128).map((_, code) => Number('{}[]:,'.includes(String.fromCharCode(code))));

function landmarksIn(text: string): number[] {
  const offsets = [-1];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128 && IS_LANDMARK[code]) offsets.push(at);
  }
  offsets.push(text.length);
  return offsets;
}

/** Maps a stretch of a string to its escaped or folded source. It is exact for objects, arrays and keys. */
export function alignment(text: string, source: string): (start: number, end: number) => Offsets {
  let landmarks: [number[], number[]] | undefined;
  return (start, end) => {
    if (text.length === source.length) return [start, end];
    landmarks ??= [landmarksIn(text), landmarksIn(source)];
    const [ours, theirs] = landmarks;
    if (ours.length !== theirs.length) return [0, source.length];
    const lastUpTo = (offset: number): number => binarySearchLast(ours.length, (n) => (ours[n] as number) <= offset);
    const moved = (offset: number, n: number): number => offset + (theirs[n] as number) - (ours[n] as number);
    const from = moved(start, lastUpTo(start));
    return [from, Math.max(from, moved(end, lastUpTo(end - 2) + 1))];
  };
}

/** Places stretches of a text that starts at `origin` in the input. */
export function locatorFrom(origin: Position, text: string): Locator {
  const lines = new Lines(text);
  const positionAt = (offset: number): Position => {
    const { line, character } = lines.positionAt(offset);
    return { line: origin.line + line, character: line === 0 ? origin.character + character : character };
  };
  return (start, end): Range => ({ start: positionAt(start), end: positionAt(end) });
}
