import type { Range } from '../../base/finding';
import type { Usage } from '../../protocols/normalized-response';
import type { Piece } from './pieces';
import type { PromptOutline } from './prompt';

/** What is remembered of a call, for the calls that follow it. */
export interface Step {
  /** Its position among the results. */
  readonly index: number;
  conversation: string;
  agent?: string | undefined;
  /** Unset where the input has no requests, as in a transcript. */
  outline: PromptOutline | undefined;
  /** The pieces of each choice. */
  choices: Piece[][];
  /** The hash of the first choice's whole reasoning. */
  reasoning: number;
  range: Range;
  hasFailed: boolean;
  /** The last call up to this one that the provider processed. */
  cached?: CachedPrompt | undefined;
  /** The index of the first call that went on from it. */
  continuedAt?: number;
  /** The keys under which it is found. */
  keys: StepKey[];
}

/** What a call left in the provider's cache. */
export interface CachedPrompt {
  index: number;
  outline: PromptOutline | undefined;
  model: string | null;
  usage: Usage;
  time: number | undefined;
  /** In seconds, if the request or the response says so. */
  lifetime: number | undefined;
  /** This call or an earlier one of its conversation read from the cache. */
  hasWorked: boolean;
}

export type StepKey = string | number;

/** A conversation that rests for this many calls is taken for a new one, so that memory stays flat. */
const WINDOW = 5000;
/** Many conversations may open with the same words. */
const MAX_PER_KEY = 32;

/** The latest steps of an input. A step is replaced when more input changes its response. */
export class Steps {
  private readonly byIndex = new Map<number, Step>();
  private readonly byKey = new Map<StepKey, Step[]>();

  at(index: number | undefined): Step | undefined {
    return index === undefined ? undefined : this.byIndex.get(index);
  }

  /** The steps before `index` that have a key, newest first. */
  find(key: StepKey, index: number): Step[] {
    const steps = this.byKey.get(key)?.filter((step) => step.index < index && step.index >= index - WINDOW);
    return steps?.sort((a, b) => b.index - a.index) ?? [];
  }

  add(step: Step): void {
    this.remove(step.index);
    this.byIndex.set(step.index, step);
    for (const key of step.keys) this.byKey.set(key, [...(this.byKey.get(key)?.slice(1 - MAX_PER_KEY) ?? []), step]);
  }

  /** No step up to this one will be replaced, so those that are out of its reach can go. */
  settle(index: number): void {
    this.remove(index - WINDOW);
  }

  remove(index: number): void {
    const step = this.byIndex.get(index);
    this.byIndex.delete(index);
    for (const key of step?.keys ?? []) {
      const others = this.byKey.get(key)?.filter((each) => each !== step) ?? [];
      if (others.length > 0) this.byKey.set(key, others);
      else this.byKey.delete(key);
    }
  }
}
