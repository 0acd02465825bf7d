import type { Range } from '../../base/finding';
import type { PromptChange, PromptPartKind } from '../../protocols/normalized-response';
import type { Prompt, PromptOutline } from './prompt';

/** The order in which a provider builds its prompt. The last two cost the cache only on some hosts. */
const ORDER: readonly PromptPartKind[] = ['tool', 'system', 'thinking', 'message', 'tool_choice', 'schema'];

export interface FirstChange {
  change: PromptChange;
  /** The earlier request marked a later part for the cache, or none at all. */
  isInCachedPrefix: boolean;
}

/** The first part of a request that differs from an earlier request. Messages added at the end are no change. */
export function firstChangeOf(earlier: PromptOutline, prompt: Prompt, whole: Range): FirstChange | undefined {
  for (const part of ORDER) {
    // After a link, the provider holds the history.
    if (part === 'message' && (prompt.link ?? earlier.link) !== undefined) continue;
    const [before, now] = [earlier.hashes[part], prompt.hashes[part]];
    const different = before.findIndex((hash, index) => hash !== now[index]);
    const index = different < 0 && part !== 'message' && now.length > before.length ? before.length : different;
    if (index < 0) continue;
    const isRemoved =
      index >= now.length || (part === 'tool' && now.length < before.length && !now.includes(before[index] as number));
    const name = part === 'tool' ? (isRemoved ? earlier : prompt).toolNames[index] : undefined;
    const place = prompt.places[part][index] ?? prompt.places[part].at(-1) ?? { pointer: '', range: whole };
    return {
      change: { part, ...(name && { name }), ...place },
      isInCachedPrefix: !isAfterLastMark(earlier, part, index),
    };
  }
  return undefined;
}

/** A setting has no place in the prompt, so it may cost any part of the cache. */
function isAfterLastMark({ lastMark }: PromptOutline, part: PromptPartKind, index: number): boolean {
  if (!lastMark || (part !== 'system' && part !== 'message')) return false;
  return part === lastMark.kind ? index > lastMark.index : ORDER.indexOf(part) > ORDER.indexOf(lastMark.kind);
}
