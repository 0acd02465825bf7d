// A pasted value as a tree whose places lead back into the text.

import { dequal } from 'dequal/lite';
import type { FoundValue } from '../capture/values';
import { literalTree } from '../syntax/code/program';
import { Excerpt, UNQUOTED } from '../syntax/excerpt';
import { JAVASCRIPT } from '../syntax/languages/javascript';
import { parseJsonTree } from '../syntax/languages/json';
import { PYTHON } from '../syntax/languages/python';
import type { Lines } from '../syntax/lines';
import { rootsOf } from '../syntax/node-path';
import type { SourceMap, Span, Tree } from '../syntax/tree';

const nthIndexOf = (text: string, pattern: RegExp, nth: number): number | undefined =>
  [...text.matchAll(pattern)][nth]?.index;

/** For a body that is escaped, as in `"{\"model\": …}"`, or split over log lines. A finding is marked on its key, and nothing can be edited. */
function looseOrigin(json: string, text: string, whole: Span): SourceMap {
  return {
    translate: () => undefined,
    locate({ start }): Span {
      const key = /^"(\w+)"/.exec(json.slice(start, start + 80))?.[1];
      const uses = new RegExp(`\\b${key}(?=\\\\*["']?\\s*[:=])`, 'g');
      const earlier = key ? [...json.slice(0, start).matchAll(uses)].length : 0;
      const at = key ? nthIndexOf(text.slice(whole.start, whole.end), uses, earlier) : undefined;
      return key && at !== undefined ? { start: whole.start + at, end: whole.start + at + key.length } : whole;
    },
  };
}

/** A stretch of text as JSON, then as Python, then as JavaScript. */
export function* readingsOf(text: string, span: Span): Generator<Tree> {
  const excerpt = Excerpt.of(text, span);
  yield excerpt.parse();
  // Without brackets, JavaScript would take an object for a block.
  const bracketed = new Excerpt()
    .add('(', { start: span.start, end: span.start }, UNQUOTED)
    .add(excerpt.text, span, UNQUOTED)
    .add(')', { start: span.end, end: span.end }, UNQUOTED);
  for (const grammar of [PYTHON, JAVASCRIPT]) yield { ...literalTree(bracketed.text, grammar), origin: bracketed };
}

/** The value in the syntax that it was pasted in, if that can be parsed in place, so that fixes can edit it. */
export function treeOf({ value, json, range }: FoundValue, lines: Lines): Tree {
  const whole = { start: lines.offsetAt(range.start), end: lines.offsetAt(range.end) };
  for (const tree of readingsOf(lines.text, whole)) if (dequal(rootsOf(tree)[0]?.plain, value)) return tree;
  return { ...parseJsonTree(json), origin: looseOrigin(json, lines.text, whole) };
}
