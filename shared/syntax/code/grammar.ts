import type { Parser, SyntaxNode } from '@lezer/common';
import type { Notation } from '../notation';
import type { Scalar, Span } from '../tree';

/** An entry of an object literal or an argument list. Without a key it is a spread, or has a computed key. */
export interface Entry {
  key?: SyntaxNode;
  value?: SyntaxNode;
  isSpread?: boolean;
  span: Span;
}

/** What differs between the languages. */
export interface Grammar {
  notation: Notation;
  parser(): Parser;
  comments: readonly string[];
  functions: readonly string[];
  names: readonly string[];
  lists: readonly string[];
  objects: readonly string[];
  /** The expression inside brackets, a cast or the like. */
  unwrap(node: SyntaxNode, source: (node: SyntaxNode) => string): SyntaxNode | undefined;
  scalarOf(node: SyntaxNode, source: string): Scalar | undefined;
  entriesOf(node: SyntaxNode): Entry[];
  /** What this occurrence of a name binds it to: a node, `true` for something unreadable, or nothing if it is only read. */
  bindingAt(name: SyntaxNode): SyntaxNode | true | undefined;
  /** The statements that `importsOf` reads. */
  imports: readonly string[];
  /** Each name that a statement imports, with the package and the names inside it that it stands for. */
  importsOf(statement: SyntaxNode, source: (node: SyntaxNode) => string): [name: string, qualified: string[]][];
  /** The node that holds a call's named options. */
  optionsOf(argumentList: SyntaxNode): SyntaxNode | undefined;
}
