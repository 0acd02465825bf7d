import type { SyntaxNode } from '@lezer/common';
import { loneValue, NodePath } from '../node-path';
import { follow } from './follow';
import { childrenOf, encloses, groupsOf } from './nodes';
import type { Program } from './program';

const BRANCHES = ['IfStatement', 'SwitchStatement', 'MatchStatement', 'ConditionalExpression'];

/** A call of a function or a constructor in source code. */
export class CodeCall {
  /** The callee's parts, outermost last: `client`, `client.chat`, `client.chat.create`. */
  private readonly chain: SyntaxNode[];
  /** The callee's names as they are written. What is no name, such as `OpenAI()` in `OpenAI().chat`, is ''. */
  readonly names: string[];

  constructor(
    readonly program: Program,
    readonly node: SyntaxNode,
    /** It is only a default, as in `client or OpenAI()`. */
    readonly isDefault = false,
  ) {
    this.chain = program.calleeOf(node);
    this.names = this.chain.map((part) => program.lastNameOf(part));
  }

  /** The call that an expression is or stands for, which may be in another file. */
  static behind(program: Program, expression: SyntaxNode | undefined): CodeCall | undefined {
    const found = expression && follow(program, expression);
    const node = found?.program.unwrapped(found.node);
    const isCall = node?.name === 'CallExpression' || node?.name === 'NewExpression';
    return found && node && isCall ? new CodeCall(found.program, node, found.isDefault) : undefined;
  }

  /** The call that one of this call's values stands for. */
  behind(value: NodePath | undefined): CodeCall | undefined {
    return value && CodeCall.behind(this.program, this.program.values.expressionOf(value.node));
  }

  /** The callee's names with its import resolved: `openai`, `OpenAI` for `from openai import OpenAI as Client`. */
  get qualifiedName(): string[] {
    return this.importedName ?? this.names;
  }

  /** The same, but nothing for a callee that is not imported. */
  get importedName(): string[] | undefined {
    const { program, chain, names } = this;
    const imported = chain[0] && program.importNamed(names[0] ?? '', program.variables.occurrenceAt(chain[0]).scope);
    return imported && [...imported, ...names.slice(1)];
  }

  /** The expression that the callee's first `length` names make. */
  calleePrefix(length: number): SyntaxNode | undefined {
    return this.chain[length - 1];
  }

  /** The named options: Python's keyword arguments, or the object that JavaScript passes first. */
  get options(): NodePath | undefined {
    const list = this.node.getChild('ArgList');
    const options = list && this.program.grammar.optionsOf(list);
    return options ? this.rootAt(options) : undefined;
  }

  /** The text of each condition that decides whether the call runs. */
  get conditions(): string[] {
    const { source } = this.program;
    const conditions: string[] = [];
    for (let outer = this.node.parent; outer; outer = outer.parent) {
      if (!BRANCHES.includes(outer.name)) continue;
      const tests = childrenOf(outer).filter((part) => part.type.is('Expression') && !encloses(part, this.node));
      conditions.push(...tests.map(source));
    }
    return conditions;
  }

  /** A positional argument. `key` is what to call it. */
  argument(index: number, key: string): NodePath | undefined {
    const value = this.positional(index);
    return value && loneValue(this.program.tree, this.program.values.of(value), key);
  }

  /** A positional argument that holds options. */
  objectArgument(index: number): NodePath | undefined {
    const value = this.positional(index);
    return value && this.rootAt(value);
  }

  private positional(index: number): SyntaxNode | undefined {
    const list = this.node.getChild('ArgList');
    const groups = list ? groupsOf(list).slice(0, index + 1) : [];
    return groups.every(({ length }) => length === 1) ? groups[index]?.[0] : undefined;
  }

  private rootAt(expression: SyntaxNode): NodePath {
    const node = this.program.values.of(expression);
    return new NodePath(this.program.tree, node.kind === 'alias' ? node.target : node);
  }
}
