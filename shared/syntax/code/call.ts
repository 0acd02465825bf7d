import type { SyntaxNode } from '@lezer/common';
import { NodePath } from '../node-path';
import { childrenOf } from './nodes';
import type { Program } from './program';

/** A call of a function or a constructor in source code. */
export class CodeCall {
  /** The callee's parts, outermost last: `client`, `client.chat`, `client.chat.create`. */
  private readonly chain: SyntaxNode[];

  constructor(
    readonly program: Program,
    readonly node: SyntaxNode,
  ) {
    const callee = childrenOf(node).find(({ name }) => name !== 'new');
    this.chain = callee ? program.chainOf(callee) : [];
  }

  /** The call that an expression is, or that a name was last set to before `use`. */
  static behind(program: Program, expression: SyntaxNode, use: SyntaxNode): CodeCall | undefined {
    const value = expression.getChild('ArgList') ? expression : program.assigned(program.dottedNameOf(expression), use);
    return value?.getChild('ArgList') ? new CodeCall(program, value) : undefined;
  }

  /** The callee's names as they are written. What is no name, such as `OpenAI()` in `OpenAI().chat`, is ''. */
  get names(): string[] {
    return this.chain.map((part) => this.program.lastNameOf(part));
  }

  /** The callee's names with its import resolved: `openai`, `OpenAI` for `from openai import OpenAI as Client`. */
  get qualifiedName(): string[] {
    const [first = '', ...rest] = this.names;
    return [...(this.program.imports.get(first) ?? [first]), ...rest];
  }

  /** The expression that the callee's first `length` names make. */
  calleePrefix(length: number): SyntaxNode | undefined {
    return this.chain[length - 1];
  }

  /** The named options: Python's keyword arguments, or the object that JavaScript passes first. */
  get options(): NodePath | undefined {
    const { program } = this;
    const list = this.node.getChild('ArgList');
    const options = list && program.grammar.optionsOf(list);
    if (!options) return undefined;
    const node = program.valueOf(options);
    return new NodePath(program.tree, node.kind === 'alias' ? node.target : node);
  }
}
