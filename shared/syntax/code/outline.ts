import type { SyntaxNode } from '@lezer/common';
import type { Outline, Part, Reference } from '../outline';
import type { Span } from '../tree';
import { childrenOf } from './nodes';
import type { Program } from './program';

const BLOCKS = ['Script', 'Body', 'Block', 'ClassBody'];
const PUNCTUATION = /^[:;,{}[\]]$/;

const spanOf = ({ from, to }: SyntaxNode): Span => ({ start: from, end: to });

class CodePart implements Part {
  readonly start: number;
  readonly end: number;
  readonly sequence: Part['sequence'];
  private cachedParts?: Part[];

  constructor(
    private readonly node: SyntaxNode,
    private readonly text: string,
  ) {
    this.start = node.from;
    // Python's `def` ends after its line break, which the next statement needs.
    for (this.end = node.to; this.end > this.start && /\s/.test(text.charAt(this.end - 1)); ) this.end--;
    const isList = node.name === 'ArrayExpression' && !node.getChild('Spread') && !node.getChild('*');
    this.sequence = BLOCKS.includes(node.name) ? 'statements' : isList ? 'items' : undefined;
  }

  get parts(): Part[] {
    this.cachedParts ??= childrenOf(this.node)
      .filter(({ name }) => !PUNCTUATION.test(name))
      .map((child) => new CodePart(child, this.text));
    return this.cachedParts;
  }
}

const isWholeArgument = ({ parent, prevSibling }: SyntaxNode): boolean =>
  parent?.name === 'ArgList' && ['(', ',', '**'].includes(prevSibling?.name ?? '');

export function codeOutline(program: Program): Outline {
  const { grammar, source, syntax, tree } = program;
  const references: Reference[] = [];
  const imports = new Map<string, Span>();
  const literals = new Map<number, boolean>();

  const refer = (name: SyntaxNode): void => {
    // `export const model = …` is a use by other files.
    const isExport = name.parent?.parent?.name === 'ExportDeclaration' && name.name === 'VariableDefinition';
    const isRead = name.nextSibling?.name !== 'AssignOp' && !grammar.bindingAt(name);
    const value = isRead || isExport ? program.assigned(source(name), name) : undefined;
    if (!value) return;
    const isLiteral = literals.get(value.from) ?? program.valueOf(value).kind !== 'unknown';
    literals.set(value.from, isLiteral);
    const isPassive = isWholeArgument(name) && !program.mayChange(name);
    references.push({ use: spanOf(name), target: spanOf(value), isLiteral, isPassive });
  };

  syntax.iterate({
    enter({ name, node }): void {
      if (grammar.imports.includes(name)) {
        for (const [imported] of grammar.importsOf(node, source)) imports.set(imported, spanOf(node));
      } else if (name === 'MemberExpression' || name === 'VariableName' || name === 'VariableDefinition') refer(node);
      // JavaScript's `{ model }` reads the variable.
      else if (name === 'PropertyDefinition' && node.parent?.name === 'Property' && !node.nextSibling) refer(node);
    },
  });
  return { root: new CodePart(syntax.topNode, tree.text), references, preamble: [...imports.values()] };
}
