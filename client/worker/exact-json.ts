import { randomUUID } from 'node:crypto';
import type { Choice } from '../../shared/ide';
import { parseWithinLimit } from '../../shared/ide';
import { indent } from './json';

const LONG_NUMBER = /[\d.]{16}/;

/** The JSON texts of these choices in which parsing may have rounded a number, by what they become when parsed. */
function originalsIn(choices: Choice[]): Map<string, string[]> {
  const texts = choices.flatMap(({ tool_calls, content, parsed }) => [
    ...tool_calls.map((call) => call.function.arguments),
    // Without any code fence around it.
    ...(parsed === undefined ? [] : (/[[{].*[\]}]/s.exec(content) ?? [])),
  ]);
  const originals = new Map<string, string[]>();
  for (const text of texts.filter((each) => LONG_NUMBER.test(each))) {
    const rounded = JSON.stringify(parseWithinLimit(text));
    if (!originals.get(rounded)?.push(text)) originals.set(rounded, [text]);
  }
  return originals;
}

/**
 * `value` as indented JSON. Where it holds the arguments or the answer of one of `choices` as an object, as a turn to
 * send back may, that is written from its text, so that long numbers keep every digit.
 */
export function jsonTextOf(value: unknown, choices: Choice[] = []): string {
  const originals = originalsIn(choices);
  if (originals.size === 0) return JSON.stringify(value, null, 2) ?? 'null';
  const placeholder = randomUUID();
  const used: string[] = [];
  function swap(_key: string, member: unknown): unknown {
    // Two calls that differ only in the rounded digits take their texts in turn.
    const queue = typeof member === 'object' ? originals.get(JSON.stringify(member)) : undefined;
    const original = queue?.shift();
    if (original === undefined) return member;
    queue?.push(original);
    used.push(original);
    return placeholder;
  }
  const pieces = JSON.stringify(value, swap).split(`"${placeholder}"`);
  return indent(pieces.map((piece, index) => piece + (used[index] ?? '')).join(''));
}
