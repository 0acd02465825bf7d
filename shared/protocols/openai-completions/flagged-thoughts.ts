// Some hosts send thinking as content in <thought> tags, and mark it with `extra_content: { host: { thought: true } }`.
// Neither sign counts alone: a prompt may ask for the tags, and the flag also stands beside a plain answer.
import { fieldsOf } from '../../base/json';
import type { TextWriter } from '../response-protocol';

const OPEN = '<thought>';
const CLOSE = '</thought>';

export const opensThought = (content: string, extras: unknown): boolean =>
  content.startsWith(OPEN) && Object.values(fieldsOf(extras)).some((section) => fieldsOf(section).thought === true);

/** Writes the thinking in some content. Gives what follows it, or nothing if it goes on. */
export function readThought(content: string, thinking: TextWriter): string | undefined {
  const close = content.indexOf(CLOSE);
  thinking.append(content.slice(content.startsWith(OPEN) ? OPEN.length : 0, close < 0 ? undefined : close));
  return close < 0 ? undefined : content.slice(close + CLOSE.length);
}
