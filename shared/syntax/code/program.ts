import type { SyntaxNode } from '@lezer/common';
import type { Outline } from '../outline';
import type { Scalar, Tree } from '../tree';
import type { Grammar } from './grammar';
import { childrenOf } from './nodes';
import { codeOutline } from './outline';
import { parseWithinLimits } from './parse';
import type { Project } from './project';
import { Values } from './values';
import { around, type Scope, Variables } from './variables';

/** What is known of the libraries that a program uses. */
export interface Vocabulary {
  /** Functions that do not change their arguments. */
  readOnlyFunctions: readonly string[];
  /** Python classes that only hold their keywords, as `dict` does. */
  records: readonly string[];
}

const MAX_MEMBER_NAME = 80;
const MAX_CHAIN_LENGTH = 32;

// A closure over the program would keep its syntax tree alive through garbage collections.
const sourceIn =
  (text: string) =>
  (node: SyntaxNode): string =>
    text.slice(node.from, node.to);

/** A source file, read for its literals. Nothing in it is run. */
export class Program {
  readonly source: (node: SyntaxNode) => string;
  readonly tree: Tree;
  readonly top: SyntaxNode;
  readonly calls: SyntaxNode[] = [];
  /** Each imported name, with the package and the names inside it that it stands for. */
  readonly imports = new Map<string, string[]>();
  readonly variables: Variables;
  readonly values: Values = new Values(this);
  /** The expression after `export default`. */
  defaultExport?: SyntaxNode;
  readonly importStatements: SyntaxNode[] = [];

  constructor(
    text: string,
    readonly grammar: Grammar,
    readonly vocabulary: Vocabulary = { readOnlyFunctions: [], records: [] },
    readonly project?: Project,
  ) {
    this.tree = {
      text,
      roots: [],
      comments: [],
      notation: grammar.notation,
      outline: (): Outline => codeOutline(this),
    };
    this.source = sourceIn(text);
    this.variables = new Variables(grammar, this.source);
    const syntax = parseWithinLimits(grammar.parser(), text);
    this.top = syntax.topNode;
    let scope = this.variables.file;
    syntax.iterate({
      enter: (cursor) => {
        const kind = this.scopeKindOf(cursor.name);
        if (kind) scope = this.variables.addScope(kind, cursor.node, scope);
        else this.note(cursor.node, scope);
      },
      leave: ({ name }) => {
        if (this.scopeKindOf(name)) scope = scope.parent ?? scope;
      },
    });
  }

  private scopeKindOf(name: string): Scope['kind'] | undefined {
    const { functions, classes, blocks } = this.grammar;
    if (functions.includes(name)) return 'function';
    if (classes.includes(name)) return 'class';
    return blocks.includes(name) ? 'block' : undefined;
  }

  private note(node: SyntaxNode, scope: Scope): void {
    const { grammar, variables } = this;
    const { name, from, to } = node;
    if (grammar.names.includes(name)) {
      for (const each of grammar.variablesAt(node, this.source(node), scope.kind === 'class'))
        variables.add(each, node, scope);
    } else if (name === 'MemberExpression') {
      if (to - from < MAX_MEMBER_NAME && node.lastChild?.name.endsWith('Name'))
        variables.add(this.source(node), node, scope);
    } else if (name === 'CallExpression' || name === 'NewExpression') this.calls.push(node);
    else if (name === 'ReturnStatement') around(scope, 'function').returns.push(node);
    else if (name === 'default' && node.parent?.name === 'ExportDeclaration')
      this.defaultExport = node.nextSibling ?? undefined;
    else if (grammar.imports.includes(name)) {
      const entries = grammar.importsOf(node, this.source);
      for (const entry of entries) this.imports.set(...entry);
      if (entries.length > 0) this.importStatements.push(node);
    } else if (grammar.comments.includes(name))
      this.tree.comments.push({ start: from, end: this.tree.text[to - 1] === '\r' ? to - 1 : to });
  }

  /** What a name imports, unless a parameter or a variable of the same name hides that. */
  importNamed(name: string, scope: Scope): string[] | undefined {
    const qualified = this.imports.get(name);
    const definitions = (qualified && this.variables.named(name, scope)?.definitions) ?? [];
    const isImport = ({ from }: SyntaxNode): boolean =>
      this.importStatements.some((each) => each.from <= from && from < each.to);
    // After a failed import, a program may set the name to `None`.
    const isHidden = definitions.some(
      ({ node, value }) => !isImport(node) && (!value || this.scalarAt(value) !== null),
    );
    return isHidden ? undefined : qualified;
  }

  unwrapped(node: SyntaxNode): SyntaxNode {
    let inner = node;
    for (
      let next: SyntaxNode | undefined = node;
      next;
      next = this.grammar.unwrap(inner, this.source, this.vocabulary.records)
    )
      inner = next;
    return inner;
  }

  /** The value of a literal. */
  scalarAt(written: SyntaxNode): Scalar | undefined {
    const node = this.unwrapped(written);
    return this.grammar.scalarOf(node, this.source(node));
  }

  stringAt(written: SyntaxNode): string | undefined {
    const value = this.scalarAt(written);
    return typeof value === 'string' ? value : undefined;
  }

  /** The name that a key of an object literal or an argument list gives. */
  nameOf(key: SyntaxNode, object: SyntaxNode): string | undefined {
    return key.name === 'PropertyDefinition' || object.name === 'ArgList' ? this.source(key) : this.stringAt(key);
  }

  /** `b` for `a.b` and for `a["b"]`. */
  keyOf({ lastChild: last }: SyntaxNode): { key?: string; keyNode?: SyntaxNode } {
    if (last?.name.endsWith('Name')) return { key: this.source(last), keyNode: last };
    const keyNode = (last?.name === ']' ? last : last?.lastChild)?.prevSibling;
    return keyNode?.prevSibling?.name === '[' ? { key: this.stringAt(keyNode), keyNode } : {};
  }

  /** The expressions that lead to a member, without casts and the like: `a`, `a.b`, `a.b.c` for `(a as any).b!.c`. */
  chainOf(expression: SyntaxNode): SyntaxNode[] {
    let part = this.unwrapped(expression);
    const chain = [part];
    while (part.name === 'MemberExpression' && part.firstChild && chain.length < MAX_CHAIN_LENGTH) {
      part = this.unwrapped(part.firstChild);
      chain.unshift(part);
    }
    return chain;
  }

  /** The chain of a call's callee. */
  calleeOf(call: SyntaxNode): SyntaxNode[] {
    const callee = childrenOf(call).find(({ name }) => name !== 'new');
    return callee ? this.chainOf(callee) : [];
  }

  /** `c` for `a.b.c`, and '' for what is no name, such as `a()` or `a[0]`. */
  lastNameOf(node: SyntaxNode): string {
    const name = node.name === 'MemberExpression' ? node.lastChild : node;
    return name && /Name$|^this$|^PropertyDefinition$/.test(name.name) ? this.source(name) : '';
  }

  /** The name under which an expression is assigned: `this.client` for `this!.client`. */
  dottedNameOf(expression: SyntaxNode): string {
    const names = this.chainOf(expression).map((part) => this.lastNameOf(part));
    return names.includes('') ? this.source(expression) : names.join('.');
  }

  /** The values that a member such as `client.base_url` is given anywhere in the file. An unreadable one is undefined. */
  assignedTo(dottedName: string, scope = this.variables.file): (SyntaxNode | undefined)[] {
    const variable = dottedName.includes('.') ? this.variables.named(dottedName, scope) : undefined;
    return variable?.definitions.map(({ value }) => value) ?? [];
  }

  isAssigned(dottedName: string): boolean {
    return this.assignedTo(dottedName).length > 0;
  }
}

/** A text that is one expression. */
export function literalTree(text: string, grammar: Grammar): Tree {
  const program = new Program(text, grammar);
  let isBroken = false;
  program.top.cursor().iterate(({ type }) => {
    isBroken ||= type.isError;
  });
  // The parser reads on past a mistake, and would give a value that lacks parts.
  const expression = isBroken ? undefined : program.top.firstChild?.firstChild;
  return { ...program.tree, roots: expression ? [program.values.of(program.unwrapped(expression))] : [] };
}
