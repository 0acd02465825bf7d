import type { Message } from '../../base/message';
import { defineMessages } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { ToolStep, Turn } from '../../protocols/request-protocol';
import type { NodePath } from '../../syntax/node-path';
import type { Problem } from '../engine/rule';
import { outcomes } from './messages';

const messages = defineMessages('conversation', {
  tolerated: '{host} accepts the request, but the model reads a broken conversation.',
});

export interface Pairing {
  /** `isTolerated`: the host takes the request all the same. */
  unanswered: (ToolStep & { isTolerated?: boolean })[];
  unasked: ToolStep[];
}

/** The calls that wait for their results. A step without an id pairs with the oldest. */
class PendingCalls {
  private readonly calls = new Map<string | ToolStep, ToolStep[]>();

  add(call: ToolStep): void {
    const key = call.id ?? call;
    const same = this.calls.get(key);
    if (same) same.push(call);
    else this.calls.set(key, [call]);
  }

  private keyFor(id: string | undefined): string | ToolStep | undefined {
    if (id !== undefined && this.calls.has(id)) return id;
    const [oldest] = this.calls.keys();
    const isEitherWithoutId = id === undefined || typeof oldest === 'object';
    return isEitherWithoutId ? oldest : undefined;
  }

  answer({ id }: ToolStep): boolean {
    const key = this.keyFor(id);
    if (key === undefined) return false;
    const same = this.calls.get(key) as ToolStep[];
    same.pop();
    if (same.length === 0) this.calls.delete(key);
    return true;
  }

  drain(): ToolStep[] {
    const calls = [...this.calls.values()].flat();
    this.calls.clear();
    return calls;
  }
}

export function pairCalls(call: ResolvedCall): Pairing {
  const { protocol, capabilities, site, turns } = call;
  const pairing: Pairing = { unanswered: [], unasked: [] };
  if (turns.length === 0) return pairing;
  const isTight = !protocol.pairsLoosely || capabilities.pairsTightly;
  const pending = new PendingCalls();
  const asked = new Set<string | undefined>();
  let hasHiddenHistory = protocol.continues?.(site.root) === true || site.root.isOpen;
  let wrongIds = 0;
  let hasResults = false;
  let previous: Turn['speaker'] = 'other';

  // A result with a wrong id also leaves its call unanswered, which is the same fault.
  const closeRound = (): void => {
    const isTolerated = protocol.toleratesSkippedCalls && !hasResults;
    const waiting = pending.drain().filter(({ isOptional }) => !isOptional);
    for (const toolCall of waiting.slice(wrongIds)) pairing.unanswered.push({ ...toolCall, isTolerated });
    wrongIds = 0;
    hasResults = false;
  };

  for (const { speaker, calls, results } of turns) {
    if (speaker === 'unknown') {
      pending.drain();
      hasHiddenHistory = true;
    }
    const continuesRound = speaker === 'tool' || (speaker === 'assistant' && previous === 'assistant');
    if (isTight && !continuesRound) closeRound();
    for (const result of results ?? []) {
      hasResults = true;
      if (pending.answer(result) || hasHiddenHistory || (result.id !== undefined && asked.has(result.id))) continue;
      if (result.isOptional) continue;
      pairing.unasked.push(result);
      wrongIds++;
    }
    for (const toolCall of calls ?? []) {
      pending.add(toolCall);
      asked.add(toolCall.id);
    }
    previous = speaker;
  }
  closeRound();
  return pairing;
}

/** A mistake in the conversation's structure, which the protocol forbids and only some hosts tolerate. */
export function brokenConversation(
  call: ResolvedCall,
  at: NodePath,
  mistake: Message,
  remedy: Message,
  isTolerated = false,
): Problem {
  const isLax = isTolerated || call.capabilities.laxConversation;
  return {
    at,
    outcome: isLax ? 'ignored' : 'refused',
    message: [mistake, isLax ? messages.tolerated({ host: call.hostName }) : outcomes.refused(), remedy],
    isUniversal: true,
  };
}
