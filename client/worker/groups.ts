import type { NormalizedResponse } from '../../shared/ide';
import { totalCostText, totalsOf } from '../../shared/ide';
import type { GroupSummary } from '../views';

/** A conversation, or all the calls that are in none. */
export interface Group {
  /** Conversations are numbered from 1. */
  conversation?: number;
  /** The indexes of its responses. */
  members: number[];
}

export const isCacheMiss = ({ step }: NormalizedResponse): boolean => step?.cache?.lost_tokens !== undefined;

/** The responses of an input by conversation, in the order in which those began. Single calls come last. */
export class Groups {
  readonly all: Group[];
  private readonly places: { group: Group; position: number }[] = [];

  constructor(private readonly responses: NormalizedResponse[]) {
    const byId = Map.groupBy(responses.keys(), (index) => responses[index]?.step?.conversation);
    const isSingle = (index: number): boolean => {
      const id = responses[index]?.step?.conversation;
      return id === undefined || byId.get(id)?.length === 1;
    };
    const conversations = [...byId.values()].filter(([first = 0]) => !isSingle(first));
    this.all = conversations.map((members, index) => ({ conversation: index + 1, members }));
    const singles = [...responses.keys()].filter(isSingle);
    if (singles.length > 0) this.all.push({ members: singles });
    for (const group of this.all)
      for (const [position, index] of group.members.entries()) this.places[index] = { group, position };
  }

  placeOf(index: number): { group: Group; position: number } {
    return this.places[index] as { group: Group; position: number };
  }

  /** From 1: the number of a step in its conversation, or of a single call in the input. */
  numberOf(index: number): number {
    const { group, position } = this.placeOf(index);
    return (group.conversation ? position : index) + 1;
  }

  responsesOf({ members }: Group): NormalizedResponse[] {
    return members.map((index) => this.responses[index] as NormalizedResponse);
  }

  summaryOf(group: Group): GroupSummary {
    const responses = this.responsesOf(group);
    return {
      conversation: group.conversation,
      count: responses.length,
      cost: totalCostText(totalsOf(responses)),
      misses: responses.filter(isCacheMiss).length,
    };
  }
}
