import { type Fields, fieldsOf, textOf } from '../../base/json';
import type { ResolvedCall } from '../../calls/resolved-call';
import { mainAdapterOf } from '../../catalog/matrix';
import type { Setting } from '../../protocols/binding';
import type { Capabilities } from '../../protocols/capabilities';
import type { PromptPartKind } from '../../protocols/normalized-response';
import { CACHE_HINTS, CACHE_MARKS } from '../../protocols/prompt-layout';
import type { NodePath } from '../../syntax/node-path';
import type { Place, RequestValue, RequestView } from '../request-view';
import { declarationsIn } from '../tool-declarations';
import { fingerprintOf, hashOf, isCacheMark, plainTextOf } from './fingerprint';
import { type Piece, piecesOf } from './pieces';

/** What a later request is compared with: a hash for each part, and how the request uses the cache. */
export interface PromptOutline {
  adapter: string;
  model: string | undefined;
  hashes: Record<PromptPartKind, number[]>;
  toolNames: string[];
  /** The id of the response that it continues. The provider holds the history before it. */
  link: string | undefined;
  asksForCache: boolean;
  /** The last part with a cache mark. Nothing after it is cached. */
  lastMark: { kind: PromptPartKind; index: number } | undefined;
  /** The longest lifetime that it asks for, in seconds. */
  cacheLifetime: number | undefined;
}

/** The messages of a request that stand for one earlier reply. */
export interface ReplayedTurn extends Place {
  /** The index of its first message. */
  start: number;
  pieces: Piece[];
  /** The user has not spoken since. */
  isInCurrentLoop: boolean;
}

export interface Prompt extends PromptOutline {
  places: Record<PromptPartKind, Place[]>;
  /** The latest assistant turns, newest first. */
  replayed: ReplayedTurn[];
  /** For a request without an assistant turn: the hash of each message that is plain text. */
  openingTexts: number[];
  /** What the model needs back. Empty while it does not think. */
  needs: Pick<Capabilities, 'signed' | 'replay'>;
}

/** An older turn was checked when it was new. A client that rewrites its history starts with these. */
const MAX_REPLAYED_TURNS = 4;
const SYSTEM_ROLES: readonly unknown[] = ['system', 'developer'];
const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600 };

function secondsIn(duration: unknown): number {
  const [, count, unit = ''] = /^(\d+)([smh])$/.exec(textOf(duration)) ?? [];
  return Number(count ?? 0) * (SECONDS[unit] ?? 0);
}

export function promptOf(view: RequestView): Prompt {
  const { call, layout, entries } = view;
  const opening = entries.findIndex(({ value }) => !SYSTEM_ROLES.includes(fieldsOf(value).role));
  const messages = opening < 0 ? [] : entries.slice(opening);
  const settings = (...names: Setting[]): RequestValue[] =>
    names.flatMap((name) => call.settings.fields.get(name) ?? []).map(({ at }) => view.read(at));
  const parts: Record<PromptPartKind, RequestValue[]> = {
    tool: view.itemsAt(layout.tools).flatMap(declarationsIn),
    system: [...view.itemsAt(layout.system), ...entries.slice(0, entries.length - messages.length)],
    thinking: settings('mode', 'effort', 'budget'),
    message: messages,
    tool_choice: settings('tool_choice'),
    schema: view.itemsAt(layout.schema),
  };
  const prompt: Prompt = {
    adapter: call.capabilities.adapter,
    model: call.site.model?.value,
    hashes: {} as Prompt['hashes'],
    places: {} as Prompt['places'],
    toolNames: parts.tool.map(({ value }) => textOf(fieldsOf(value).name ?? fieldsOf(value).type)),
    link: view.find(layout.link)?.at.text,
    asksForCache: view.find(CACHE_HINTS) !== undefined,
    lastMark: undefined,
    cacheLifetime: secondsIn(view.find(['prompt_cache_retention', 'prompt_cache_options.ttl'])?.value) || undefined,
    ...historyOf(view, messages),
    needs: needsOf(call),
  };
  const mark = (kind: PromptPartKind, index: number, { ttl }: Fields): void => {
    prompt.asksForCache = true;
    prompt.lastMark = { kind, index };
    prompt.cacheLifetime = Math.max(prompt.cacheLifetime ?? 0, secondsIn(ttl)) || undefined;
  };
  for (const [kind, values] of Object.entries(parts) as [PromptPartKind, RequestValue[]][]) {
    const hashes: number[] = [];
    prompt.hashes[kind] = hashes;
    prompt.places[kind] = [];
    for (const { value, at } of values) {
      const isOnlyMark = kind !== 'schema' && kind !== 'tool_choice' && isCacheMark(value);
      const hash = fingerprintOf(value, (fields) => mark(kind, hashes.length - Number(isOnlyMark), fields));
      if (isOnlyMark) continue;
      hashes.push(hash);
      prompt.places[kind].push(view.placeOf(at));
    }
  }
  const wholeMark = view.find([...CACHE_MARKS]);
  if (wholeMark) mark('message', messages.length - 1, fieldsOf(wholeMark.value));
  return prompt;
}

function historyOf(view: RequestView, messages: RequestValue[]): Pick<Prompt, 'replayed' | 'openingTexts'> {
  const { turns } = view.call;
  const speakerOf = ({ key }: NodePath): string | undefined => turns[Number(key)]?.speaker;
  const isAssistant = ({ value, at }: RequestValue): boolean =>
    speakerOf(at) === 'assistant' || fieldsOf(value).role === 'assistant' || fieldsOf(value).type === 'model_output';
  const loopStart = messages.findLastIndex(({ at }) => speakerOf(at) === 'user');
  const replayed: ReplayedTurn[] = [];
  for (let end = messages.length; end > 0 && replayed.length < MAX_REPLAYED_TURNS; end--) {
    let start = end;
    while (start > 0 && isAssistant(messages[start - 1] as RequestValue)) start--;
    if (start === end) continue;
    const pieces = piecesOf(messages.slice(start, end).map(({ value }) => value));
    const place = view.placeOf((messages[start] as RequestValue).at);
    replayed.push({ ...place, start, pieces, isInCurrentLoop: start > loopStart });
    end = start + 1;
  }
  const blocks = (replayed.length > 0 ? [] : messages).flatMap(
    ({ value }) => fieldsOf(value).content ?? fieldsOf(value).parts,
  );
  const texts = blocks.flatMap((block) => plainTextOf(typeof block === 'string' ? block : [block]) ?? []);
  return { replayed, openingTexts: texts.map((text) => hashOf(text.trim())) };
}

/** A gateway passes a turn on, so the maker's needs hold there too. */
function needsOf({ capabilities, matrix, thinks }: ResolvedCall): Prompt['needs'] {
  if (thinks === false) return {};
  const original = capabilities.offering?.upstream;
  const makers = original && matrix.resolve(original.dialect, mainAdapterOf(original.dialect), original.id);
  return { signed: capabilities.signed ?? makers?.signed, replay: capabilities.replay };
}
