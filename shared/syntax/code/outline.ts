import type { SyntaxNode } from '@lezer/common';
import type { Outline, OutlinePart, Reference } from '../outline';
import { childrenOf, spanOf } from './nodes';
import type { Program } from './program';
import { buildStepAt } from './steps';

const BLOCKS = ['Script', 'Body', 'Block', 'ClassBody'];
const PUNCTUATION = /^[:;,{}[\]]$/;

class CodePart implements OutlinePart {
  readonly start: number;
  readonly end: number;
  readonly sequence: OutlinePart['sequence'];
  private cachedParts?: OutlinePart[];

  constructor(
    private readonly node: SyntaxNode,
    private readonly text: string,
  ) {
    this.start = node.from;
    // Python's `def` ends after its line break, which the next statement needs.
    for (this.end = node.to; this.end > this.start && /\s/.test(text.charAt(this.end - 1));) this.end--;
    const isList = node.name === 'ArrayExpression' && !node.getChild('Spread') && !node.getChild('*');
    this.sequence = BLOCKS.includes(node.name) ? 'statements' : isList ? 'items' : undefined;
  }

  get parts(): OutlinePart[] {
    this.cachedParts ??= childrenOf(this.node)
      .filter(({ name }) => !PUNCTUATION.test(name))
      .map((child) => new CodePart(child, this.text));
    return this.cachedParts;
  }
}

/** It is sent or printed whole, or only one of its members is set. */
function isPassive(program: Program, name: SyntaxNode): boolean {
  const { parent, prevSibling } = name;
  const step = buildStepAt(program, name);
  if (step) return step.kind === 'set' || step.kind === 'merge';
  return parent?.name === 'ArgList' && ['(', ',', '**'].includes(prevSibling?.name ?? '');
}

export function codeOutline(program: Program): Outline {
  const { variables, values, top, tree, importStatements } = program;
  const references: Reference[] = [];
  const refer = (use: SyntaxNode, value: SyntaxNode | undefined): void => {
    if (!value) return;
    const isLiteral = values.of(value).kind !== 'unknown';
    references.push({ use: spanOf(use), target: spanOf(value), isLiteral, isPassive: isPassive(program, use) });
  };
  for (const variable of variables.all()) {
    for (const read of variable.reads) refer(read.node, variables.reaching(variable, read)?.value);
    // `export const model = …` is a use by other files.
    for (const { node, value } of variable.definitions)
      if (node.parent?.parent?.name === 'ExportDeclaration') refer(node, value);
  }
  return { root: new CodePart(top, tree.text), references, preamble: importStatements.map(spanOf) };
}
