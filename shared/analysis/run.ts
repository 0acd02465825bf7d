import type { NormalizedResponse } from '../protocols/normalized-response';
import type { ParsedResponse } from '../responses/result';
import { analyze } from './analyze';
import { type Link, linkOf } from './conversation/link';
import { Steps } from './conversation/steps';
import type { NormalizeOptions } from './options';
import type { AnsweredExchange } from './request-digest';

/** Analyzes the exchanges of one input in their order, each against those before it. */
export class Run {
  private readonly steps = new Steps();
  // A response that did not change keeps its result, so that a host can compare snapshots by identity.
  private readonly known = new WeakMap<ParsedResponse, { result: NormalizedResponse; link: Link | undefined }>();
  private settled = 0;

  constructor(private readonly options: NormalizeOptions) {}

  /** The result for the next exchange, which no later input can change. */
  settle(exchange: AnsweredExchange): NormalizedResponse {
    const result = this.resultAt(this.settled, exchange);
    this.steps.settle(this.settled++);
    return result;
  }

  /** The results for the exchanges after the settled ones. They may be asked for again when the input has grown. */
  preview(exchanges: AnsweredExchange[]): NormalizedResponse[] {
    return exchanges.map((exchange, offset) => this.resultAt(this.settled + offset, exchange));
  }

  private resultAt(index: number, exchange: AnsweredExchange): NormalizedResponse {
    const known = this.known.get(exchange.response);
    if (known && (!known.link || this.isCurrent(known.link, index))) return known.result;
    const link = linkOf(exchange, index, this.steps);
    const result = analyze(exchange, link, this.options);
    this.known.set(exchange.response, { result, link });
    return result;
  }

  private isCurrent({ step, previous }: Link, index: number): boolean {
    return this.steps.at(index) === step && this.steps.at(previous?.index) === previous;
  }
}
