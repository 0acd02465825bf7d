// Each keyword matches every way in which its token can be written, so that the prefilter never hides a call.
import type { Keyword } from './extractor';

const either = (names: readonly string[]): string =>
  `(?:${names.map((name) => name.replace(/[^\w-]/g, '\\$&')).join('|')})`;

const COMMENT = '#|/[/*]';

export function matching(source: string, flags?: string): Keyword {
  let pattern: RegExp | undefined;
  return (text) => {
    pattern ??= new RegExp(source, flags);
    return pattern.test(text);
  };
}

/** One of these names or values, anywhere. */
export const word = (...names: readonly string[]): Keyword => matching(`\\b${either(names)}\\b`);

const inAnyCase = (names: readonly string[]): string =>
  `\\b${either([...new Set(names)]).replace(/[_-](?=[a-z])|(?<=[a-z])(?=[A-Z])/g, '[-_]?')}\\b`;

/** One of these names in any case, as in `top_p`, `topP` and `top-p`. */
export const wordInAnyCase = (...names: readonly string[]): Keyword => matching(inAnyCase(names), 'i');

/** The same as a key of a settings file, which may be TOML. */
export const keyInAnyCase = (...names: readonly string[]): Keyword =>
  matching(`${inAnyCase(names)}["']?\\s*(?:[:=.\\]]|${COMMENT})`, 'i');

/** A key of an object: `"model":`, `\"model\":` inside a string, `"model" /* why *\/ :`, or YAML's `? model`. */
export const key = (...names: readonly string[]): Keyword =>
  matching(`\\b${either(names)}(?:[\\\\"'”]*\\s*(?::|${COMMENT})|(?<=\\?\\s+["']?\\w+))`);

/** What may follow an expression without changing it: `a!`, `a?.`, `(a as any)`, a line continuation, a comment. */
const followedBy = (names: readonly string[], next: string): Keyword =>
  matching(`\\b${either(names)}\\b[\\s\\\\!?.)]*(?:${next}|(?:as|satisfies)\\b|${COMMENT})`);

/** In code, one of `objects` with one of `members` after it, as in `completions.create`. */
export const member = (objects: readonly string[], members: readonly string[]): Keyword =>
  followedBy(objects, `${either(members)}\\b`);

/** In code, a call of one of these functions, as in `create(` or `parse<Tide>(`. */
export const called = (...names: readonly string[]): Keyword => followedBy(names, '[(<]');

/** The keyword of an option, without which a call is not worth parsing unless bare calls are asked for. */
export const option =
  (keyword: Keyword): Keyword =>
  (text, context) =>
    context.findsBareCalls || keyword(text, context);

const LARGEST_TOOL_CONFIG = 1_000_000;

/** Any large file of data has a tool's common keys somewhere. */
export const isConfigSized: Keyword = (text) => text.length <= LARGEST_TOOL_CONFIG;
