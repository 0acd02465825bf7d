import type { Severity } from '../../base/finding';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { ToolStep, Turn } from '../../protocols/request-protocol';

export interface Pairing {
  unanswered: ToolStep[];
  unasked: ToolStep[];
}

/** The calls that wait for their results. A step without an id pairs with the oldest. */
class Waiting {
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
  const waiting = new Waiting();
  const asked = new Set<string | undefined>();
  let hasHiddenPast = protocol.continues?.(site.root) === true || site.root.isOpen;
  let mismatches = 0;
  let previous: Turn['speaker'] = 'other';

  // A result with a wrong id also leaves its call unanswered, which is the same fault.
  const closeRound = (): void => {
    for (const toolCall of waiting.drain().slice(mismatches)) pairing.unanswered.push(toolCall);
    mismatches = 0;
  };

  for (const { speaker, calls, results } of turns) {
    if (speaker === 'unknown') {
      waiting.drain();
      hasHiddenPast = true;
    }
    const continuesRound = speaker === 'tool' || (speaker === 'assistant' && previous === 'assistant');
    if (isTight && !continuesRound) closeRound();
    for (const result of results ?? []) {
      if (waiting.answer(result) || hasHiddenPast || (result.id !== undefined && asked.has(result.id))) continue;
      pairing.unasked.push(result);
      mismatches++;
    }
    for (const toolCall of calls ?? []) {
      waiting.add(toolCall);
      asked.add(toolCall.id);
    }
    previous = speaker;
  }
  closeRound();
  return pairing;
}

/** A fault in the conversation's structure, which the protocol itself forbids. */
export function structuralFault({ capabilities }: ResolvedCall): { severity: Severity; outcome: string } {
  return capabilities.laxConversation
    ? { severity: 'warning', outcome: 'This host accepts it, but the model reads a broken conversation' }
    : { severity: 'error', outcome: 'The request is refused' };
}
