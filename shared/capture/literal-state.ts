import type { StringKind } from './strings';
import type { Repair } from './types';

/** `c` is a call such as `Choice(index=0)`, and `r` a record without brackets such as `id='a' index=0`. */
export type Bracket = '{' | '[' | '(' | 'c' | 'r';

export interface OpenBracket {
  bracket: Bracket;
  /** What ends it in the text. */
  closer: string;
  isList: boolean;
  /** The key of which it is the value. */
  key: string;
  depth: number;
  outer: OpenBracket | undefined;
}

export interface OpenString extends StringKind {
  raw: string;
}

export interface LiteralState {
  innermost: OpenBracket | undefined;
  expects: 'key' | 'colon' | 'value' | 'comma';
  /** What goes before the next value. It is written with that value, so that the output can be closed anywhere. */
  comma: string;
  key: string;
  string: OpenString | undefined;
  /** A word or an escape at the end of the last line, which the next may complete. */
  carry: string;
  /** Something that JSON lacks was seen, so bare words and adjacent strings are no sign of damage. */
  isForeign: boolean;
  repairs: readonly Repair[];
  collapsed: readonly string[];
  /** The key that was written last in the innermost bracket. */
  lastKey: string;
  /** The length of the output. */
  length: number;
}

export const INITIAL_STATE: Readonly<LiteralState> = {
  innermost: undefined,
  expects: 'value',
  comma: '',
  key: '',
  string: undefined,
  carry: '',
  isForeign: false,
  repairs: [],
  collapsed: [],
  lastKey: '',
  length: 0,
};

/** Whether the same text would be read in the same way from both states. */
export const readsAlike = (a: LiteralState, b: LiteralState): boolean =>
  a.innermost === b.innermost &&
  a.expects === b.expects &&
  a.comma === b.comma &&
  a.key === b.key &&
  a.string === b.string &&
  a.carry === b.carry &&
  a.isForeign === b.isForeign &&
  a.repairs === b.repairs &&
  a.collapsed === b.collapsed &&
  a.lastKey === b.lastKey;

export function outwardFrom(innermost: OpenBracket | undefined): OpenBracket[] {
  const brackets: OpenBracket[] = [];
  for (let open = innermost; open; open = open.outer) brackets.push(open);
  return brackets;
}
