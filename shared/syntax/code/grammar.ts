import type { Parser, SyntaxNode } from '@lezer/common';
import type { Notation } from '../notation';
import type { Scalar, Span } from '../tree';

/** An entry of an object literal or an argument list. Without a key it is a spread, or has a computed key. */
export interface Entry {
  key?: SyntaxNode;
  value?: SyntaxNode;
  isSpread?: boolean;
  isPositional?: boolean;
  span: Span;
}

/** What an occurrence of a name does to it, other than read it. */
export interface Assignment {
  /** Without it, the value cannot be read. */
  value?: SyntaxNode;
  isDefault?: boolean;
  /** It makes a variable of the scope that it stands in. */
  declares?: boolean;
  /** Python's `global`, which gives no value. */
  isOuter?: boolean;
}

/** An expression that gives the value of another. */
export interface Forwarding {
  value: SyntaxNode;
  /** `value` counts only if this is not set: `preferred ?? value`. */
  preferred?: SyntaxNode;
  /** `value` counts only if this is not set: `object.get(key, value)`. */
  lookup?: { object: SyntaxNode; key: SyntaxNode };
  isDefault?: boolean;
  /** It converts text to a number. */
  isNumber?: boolean;
}

export type Source = (node: SyntaxNode) => string;

/** What differs between the languages. */
export interface Grammar {
  notation: Notation;
  parser(): Parser;
  comments: readonly string[];
  functions: readonly string[];
  classes: readonly string[];
  /** Whatever else has variables of its own. */
  blocks: readonly string[];
  names: readonly string[];
  /** The variables that a name stands for. A field of a class is `this.name`, in any language. */
  variablesAt(name: SyntaxNode, text: string, isInClass: boolean): string[];
  lists: readonly string[];
  objects: readonly string[];
  /** The expression inside brackets, a cast or the like. A call of one of `records` counts as its keywords. */
  unwrap(node: SyntaxNode, source: Source, records: readonly string[]): SyntaxNode | undefined;
  scalarOf(node: SyntaxNode, source: string): Scalar | undefined;
  entriesOf(node: SyntaxNode): Entry[];
  assignmentAt(name: SyntaxNode): Assignment | undefined;
  forwardingOf(node: SyntaxNode, source: Source): Forwarding | undefined;
  /** The text and the expressions that a template or a `+` joins. */
  partsOf(node: SyntaxNode, source: Source): (string | SyntaxNode)[] | undefined;
  /** The files that an import may mean, from the importing file's folder, each with the names to look up in it. */
  filesOf(qualified: readonly string[]): { path: string; names: string[] }[];
  /** The statements that `importsOf` reads. */
  imports: readonly string[];
  /** Each name that a statement imports, with the package and the names inside it that it stands for. */
  importsOf(statement: SyntaxNode, source: Source): [name: string, qualified: string[]][];
  /** The node that holds a call's named options. */
  optionsOf(argumentList: SyntaxNode): SyntaxNode | undefined;
}
