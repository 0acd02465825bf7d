import { loneValue, type NodePath } from '../node-path';
import { follow } from './follow';
import type { Program } from './program';

/** A string that code may join from parts, such as `f"{BASE}/chat/completions"`. */
export interface CodeText {
  /** A part that cannot be read stands as a placeholder. */
  value: string;
  isDefault: boolean;
}

const UNREADABLE: CodeText = { value: '{{unknown}}', isDefault: false };
/** `a = b + b; b = c + c; …` doubles at each step. */
const MAX_PARTS = 32;

function textWithin(program: Program, at: NodePath, budget: { parts: number }): CodeText | undefined {
  if (at.text !== undefined) return { value: at.text, isDefault: at.isDefault };
  const expression = program.values.expressionOf(at.node);
  if (!expression) return undefined;
  const { program: home, node, isDefault = false } = follow(program, expression);
  const parts = home.grammar.partsOf(home.unwrapped(node), home.source)?.map((part): CodeText => {
    if (typeof part === 'string') return { value: part, isDefault: false };
    return (
      (budget.parts-- > 0 && textWithin(home, loneValue(home.tree, home.values.of(part), at.key), budget)) || UNREADABLE
    );
  });
  return (
    parts && {
      value: parts.map(({ value }) => value).join(''),
      isDefault: isDefault || parts.some((part) => part.isDefault),
    }
  );
}

export const stringValueOf = (program: Program, at: NodePath): CodeText | undefined =>
  textWithin(program, at, { parts: MAX_PARTS });
