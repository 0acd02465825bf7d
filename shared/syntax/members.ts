import {
  commaAfter,
  commentAt,
  commentsIn,
  newLineAt,
  pastLineEnd,
  skipBlanks,
  skipBlanksBack,
  startsLine,
  styleAt,
} from './layout';
import type { NodePath } from './node-path';
import { type Style, writeKey, writeMember, writeValue, YAML_NOTATION } from './notation';
import { contains } from './span-index';
import { isRecord, type Member, type ObjectNode, type OffsetEdit, type Span, type Writable } from './tree';

const spanOf = (member: Member): Span => ({ start: member.start, end: Math.max(member.value.end, member.keyEnd) });
const deletion = (start: number, end: number): OffsetEdit => ({ start, end, text: '' });

/** A list as an object whose keys are its indexes, so that its items are added and removed as members are. */
export function asEntries({ tree: { text, notation }, node }: NodePath): ObjectNode | undefined {
  if (node.kind !== 'array') return node.kind === 'object' ? node : undefined;
  const isBlock = notation === YAML_NOTATION && text[node.start] !== '[';
  const members = node.items.map((value, index): Member => {
    const outerStart = (value.kind === 'object' && value.outerStart) || value.start;
    const start = isBlock ? text.lastIndexOf('-', outerStart - 1) : outerStart;
    return { key: String(index), start, keyEnd: start, value };
  });
  return { ...node, kind: 'object', members, form: isBlock ? 'block' : 'braces' };
}

/** Sets and removes the members of one object by the smallest edits, keeping its commas right and its comments. */
export class MemberEditor {
  private readonly text: string;
  private readonly own: Member[];
  /** In code, the last spread. It overrides the members before it, which a YAML merge key does not. */
  private readonly spread?: Span;
  private readonly style: Style;

  constructor(
    private readonly target: NodePath,
    private readonly object: ObjectNode,
  ) {
    this.text = target.tree.text;
    this.own = object.members.filter(({ via }) => !via);
    if (target.tree.notation !== YAML_NOTATION)
      this.spread = object.members.findLast(({ via }) => via && contains(object, via))?.via;
    this.style = styleAt(target);
  }

  /** An undefined value removes its key. */
  apply(values: Map<string, Writable | undefined>): OffsetEdit[] {
    const edits: OffsetEdit[] = [];
    const added: [string, Writable][] = [];
    for (const [key, value] of values) {
      if (value === undefined) continue;
      const member = this.object.members.findLast((candidate) => candidate.key === key);
      if (member && !member.via) edits.push(this.replace(member, value));
      else added.push([key, value]);
    }
    const removed = this.own.filter(
      ({ key }) => values.has(key) && (values.get(key) === undefined || added.some(([name]) => name === key)),
    );
    // When `thinking` replaces `enable_thinking`, it goes on the same line.
    const vacated =
      added.length > 0 && (removed.at(-1)?.start ?? 0) >= (this.spread?.end ?? 0) ? removed.pop() : undefined;
    if (vacated) edits.push(this.rewrite(vacated, added));
    else if (added.length > 0) edits.push(...this.append(added));
    // An empty YAML block is null, and `<<: *base` would then be invalid.
    const isEmptied = this.object.form === 'block' && !vacated && removed.length === this.own.length;
    const last = isEmptied ? removed.pop() : undefined;
    if (last) edits.push({ ...spanOf(last), text: `${this.commentsOf(spanOf(last))}{}` });
    return [...edits, ...this.remove(new Set(removed))];
  }

  /** What a new member must follow. A spread stands in as a member without a key. */
  private get lastEntry(): Member | undefined {
    const { spread, own } = this;
    const last = own.at(-1);
    if (!spread || (last && last.start > spread.start)) return last;
    return { key: '', start: spread.start, keyEnd: spread.end, value: { kind: 'unknown', ...spread } };
  }

  /** What stands between two members. */
  separatorAfter(member: Member): string {
    if (this.object.form === 'block') return newLineAt(this.text, member.start);
    return startsLine(this.text, member.start) ? `,${newLineAt(this.text, member.start)}` : ', ';
  }

  private write(key: string, value: Writable, newLine: () => string): string {
    const { form } = this.object;
    if (form !== 'block' || this.target.isList || !isRecord(value) || Object.keys(value).length === 0)
      return this.writeInline(key, value);
    const deeper = `${newLine()}  `;
    const lines = Object.entries(value).map(([inner, item]) => deeper + this.write(inner, item, () => deeper));
    return writeKey(key, form, this.style).trimEnd() + lines.join('');
  }

  private writeInline(key: string, value: Writable): string {
    const { form } = this.object;
    if (!this.target.isList) return writeMember(key, value, form, this.style);
    return (form === 'block' ? '- ' : '') + writeValue(value, this.style);
  }

  private writeBeside(member: Member, entries: [string, Writable][]): string {
    const written = entries.map(([key, value]) => this.write(key, value, () => newLineAt(this.text, member.start)));
    return written.join(this.separatorAfter(member));
  }

  /** The comments inside `span`, each ending its line, to stand before whatever replaces it. */
  private commentsOf(span: Span): string {
    return commentsIn(this.target.tree, span)
      .map(({ start, end }) => this.text.slice(start, end) + newLineAt(this.text, span.start))
      .join('');
  }

  private rewrite(member: Member, entries: [string, Writable][]): OffsetEdit {
    const span = spanOf(member);
    const isTightComment = commentAt(this.target.tree, span.end) && this.object.form === 'block';
    return { ...span, text: this.commentsOf(span) + this.writeBeside(member, entries) + (isTightComment ? ' ' : '') };
  }

  private replace(member: Member, value: Writable): OffsetEdit {
    const { kind, start, end } = member.value;
    const isInline = kind !== 'object' && kind !== 'array' && start < end && !isRecord(value) && !member.isShorthand;
    if (!isInline) return this.rewrite(member, [[member.key, value]]);
    return { start, end, text: writeValue(value, styleAt(this.target.enter(member))) };
  }

  private append(entries: [string, Writable][]): OffsetEdit[] {
    const { text, object } = this;
    const last = this.lastEntry;
    if (!last) {
      const written = entries.map(([key, value]) => this.writeInline(key, value)).join(', ');
      const hasSpread = text.slice(object.start + 1, object.end - 1).trim() !== '' && object.form !== 'block';
      return [{ start: object.start + 1, end: object.start + 1, text: hasSpread ? `${written}, ` : written }];
    }
    const { end } = spanOf(last);
    const separator = this.separatorAfter(last);
    const written = this.writeBeside(last, entries);
    const comma = object.form === 'block' ? undefined : commaAfter(this.target.tree, end);
    const comment = commentAt(this.target.tree, skipBlanks(text, comma === undefined ? end : comma + 1));
    if (!comment || separator === ', ') return [{ start: end, end, text: separator + written }];
    // A comment at the end of the line stays with its member.
    const below = separator.replace(',', '') + written + (comma === undefined ? '' : ',');
    const needsComma = comma === undefined && object.form !== 'block';
    return [
      ...(needsComma ? [{ start: end, end, text: ',' }] : []),
      { start: comment.end, end: comment.end, text: below },
    ];
  }

  private remove(removed: Set<Member>): OffsetEdit[] {
    const edits = [...removed].map((member) => this.cut(member));
    const last = this.own.at(-1);
    const kept = this.own.findLast((member) => !removed.has(member));
    if (!last || !kept || !removed.has(last) || this.object.form === 'block') return edits;
    const comma = commaAfter(this.target.tree, spanOf(kept).end);
    const hasTrailingComma = commaAfter(this.target.tree, spanOf(last).end) !== undefined;
    const next = this.own[this.own.indexOf(kept) + 1] as Member;
    // Something that is no member, such as a spread, may follow the comma and need it.
    if (comma === undefined || hasTrailingComma || !this.isOnlyTrivia(comma + 1, next.start)) return edits;
    const end = skipBlanks(this.text, comma + 1) === next.start ? next.start : comma + 1;
    return [deletion(comma, end), ...edits];
  }

  private isOnlyTrivia(start: number, end: number): boolean {
    const commented = commentsIn(this.target.tree, { start, end }).map((span) => this.text.slice(span.start, span.end));
    return this.text.slice(start, end).replace(/\s/g, '') === commented.join('').replace(/\s/g, '');
  }

  private cut(member: Member): OffsetEdit {
    const { text } = this;
    const span = spanOf(member);
    const comma = this.object.form === 'block' ? undefined : commaAfter(this.target.tree, span.end);
    const { start } = span;
    const end = comma === undefined ? span.end : comma + 1;
    const comments = this.commentsOf({ start, end });
    const nextLine = pastLineEnd(text, end);
    if (comments)
      return {
        start,
        end: nextLine === undefined ? skipBlanks(text, end) : end,
        text: nextLine === undefined ? comments : comments.trimEnd(),
      };
    if (nextLine !== undefined && startsLine(text, start)) return deletion(skipBlanksBack(text, start), nextLine);
    const isFollowed = comma !== undefined || commentAt(this.target.tree, skipBlanks(text, end));
    if (nextLine === undefined) return deletion(start, isFollowed ? skipBlanks(text, end) : end);
    // The first member of a YAML list item: the next one moves up to the dash.
    return deletion(start, this.object.form === 'block' ? skipBlanks(text, nextLine) : end);
  }
}
