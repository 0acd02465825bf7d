import type { Range } from '../base/finding';
import type { Fields } from '../base/json';
import { createCapture } from './capture';

export interface FoundValue {
  value: Fields;
  /** The value as JSON text, whatever syntax it was pasted in. */
  json: string;
  range: Range;
  /** The nearest URL before it in the text, or else the next one. */
  url?: string;
}

/**
 * The objects in any pasted text: JSON, Python or Node syntax, in logs, curl commands, HAR files or strings.
 * An object that `accepts` turns down is searched for further ones.
 */
export function findValues(input: string | Uint8Array, accepts: (value: Fields) => boolean = () => true): FoundValue[] {
  const found: FoundValue[] = [];
  let nextUrl: string | undefined;
  const ignore = (): boolean => false;
  const capture = createCapture({
    wants: accepts,
    value({ value, json, range }): boolean {
      if (!accepts(value)) return false;
      found.push({ value, json, range, ...(nextUrl && { url: nextUrl }) });
      nextUrl = undefined;
      return true;
    },
    url(url): void {
      const last = found.at(-1);
      if (last && !last.url) last.url = url;
      else nextUrl = url;
    },
    damage: ignore,
    done: ignore,
    head: ignore,
    beginEntry: ignore,
    endEntry: ignore,
    text: ignore,
    unread: ignore,
  });
  capture.push(input);
  capture.end();
  return found;
}
