import type { Language } from '../../syntax/file-types';
import type { NodePath } from '../../syntax/node-path';
import type { Span } from '../../syntax/tree';

const CURSOR = '__cursor__';
const LOOK_AROUND = 200;

/** The key or value that is being typed. */
export interface Cursor {
  /** What a completion replaces, with its quotes. */
  token: Span;
  isValue: boolean;
  /** A key that already has its colon. */
  hasValue: boolean;
  /** The quote that the user has opened. */
  quote: string;
  /** The file with a whole, valid member in the token's at, which holds `CURSOR`. */
  patched: string;
}

export function cursorAt(text: string, offset: number, language: Language): Cursor {
  const before = text.slice(Math.max(0, offset - LOOK_AROUND), offset);
  const quoted = /(?<=(?:^|[\n{[,:=(-])[ \t]*)(["'])[\w./:@-]*$/.exec(before);
  const typed = quoted?.[0] ?? /(?:[\w./][\w./-]*)?$/.exec(before)?.[0] ?? '';
  const quote = quoted?.[1] ?? '';
  const rest =
    new RegExp(quote ? `^[\\w./:@-]*${quote}?` : '^[\\w./-]*').exec(text.slice(offset, offset + LOOK_AROUND))?.[0] ??
    '';
  const token = { start: offset - typed.length, end: offset + rest.length };
  const isValue = /[:=][ \t]*$/.test(before.slice(0, before.length - typed.length));
  const hasValue = !isValue && /^[ \t]*[:=]/.test(text.slice(token.end, token.end + LOOK_AROUND));

  const isKeyword = language === 'python' && !quote;
  const key = isKeyword ? CURSOR : `"${CURSOR}"`;
  // In another tool's `model: openai/gp`, the prefix must stay, as it selects the provider.
  const value = ` "${/[\w-]+\//.exec(typed)?.[0] ?? ''}${CURSOR}"`;
  const member = hasValue ? key : `${key}${isKeyword ? '=' : ': '}0${language === 'yaml' ? '' : ','}`;
  const patched = text.slice(0, token.start) + (isValue ? value : member) + text.slice(token.end);
  return { token, isValue, hasValue, quote, patched };
}

/** The member that holds the cursor. */
export function cursorIn(at: NodePath, depth = 0): NodePath | undefined {
  for (const member of depth < 6 ? at.members : []) {
    if (member.key === CURSOR || member.text?.endsWith(CURSOR)) return member;
    const inner = member.written.kind === 'object' ? cursorIn(member, depth + 1) : undefined;
    if (inner) return inner;
  }
  return undefined;
}
