import { commentsIn, newLineAt, pastLineEnd, skipBlanks, skipBlanksBack, startsLine, styleAt } from './layout';
import type { NodePath } from './node-path';
import { writeValue } from './notation';
import type { OffsetEdit, Span, Writable } from './tree';

function cut({ tree: { text } }: NodePath, { start, end }: Span): OffsetEdit {
  const nextLine = startsLine(text, start) ? pastLineEnd(text, end) : undefined;
  if (nextLine !== undefined) return { start: skipBlanksBack(text, start), end: nextLine, text: '' };
  return { start, end: skipBlanks(text, end), text: '' };
}

function editOf(target: NodePath, key: string, value: Writable | undefined): OffsetEdit | undefined {
  const at = target.find(key);
  const { tree } = target;
  if (!at?.member) return added(target, key, value);
  const { statement, isRequired } = at.member;
  const span = value === undefined ? statement : at.written;
  if (!span || commentsIn(tree, span).length > 0) return undefined;
  if (value === undefined) return isRequired ? undefined : cut(target, span);
  return { start: span.start, end: span.end, text: writeValue(value, styleAt(at)) };
}

/** In a format that has a line for each key, a new key goes above the first. */
function added({ tree, members: [first] }: NodePath, key: string, value: Writable | undefined): OffsetEdit | undefined {
  const statement = first?.member?.statement;
  if (!first || !statement || value === undefined || !tree.notation.statement) return undefined;
  if (statement.start !== first.keySpan.start) return undefined;
  const text = tree.notation.statement(key, writeValue(value, styleAt(first))) + newLineAt(tree.text, statement.start);
  return { start: statement.start, end: statement.start, text };
}

/** Sets and removes members that are statements of their own, such as `params["top_p"] = 0.5`. Nothing if one cannot be. */
export function statementEdits(target: NodePath, values: Map<string, Writable | undefined>): OffsetEdit[] | undefined {
  const edits = [...values].map(([key, value]) => editOf(target, key, value));
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}
