// What the worker prepares for the panel. Each view is small however large the input is, as it crosses two threads.
import type { Cost, EventKind, Finding, NormalizedResponse, Range, UsageTotals, Verdict } from '../shared/ide';

/** The start of a text, and whether more follows. */
export interface Excerpt {
  text: string;
  isClipped: boolean;
}

/** Indented JSON. For broken JSON, `text` is what comes before the syntax error. */
export interface JsonView extends Excerpt {
  isProse?: boolean;
  syntaxError?: {
    offset: number;
    /** What comes just before the error, if `text` was clipped earlier. */
    before: string;
    after: string;
  };
}

/** Only tags and links that we chose. All that a model wrote is in the strings. */
export type MarkdownNode =
  string | { tag: string; attributes?: { href?: string; class?: string; start?: number }; children: MarkdownNode[] };

export interface Citation {
  label: string;
  href?: string;
  quote?: string;
  range: Range;
}

/** A part of a reply, or a run of parts that reads as one. */
export type Block =
  | { type: 'choice'; choice: number; finish: string }
  | { type: 'citations'; citations: Citation[]; count: number }
  | { type: 'answer'; range: Range; exact: Excerpt; json?: JsonView; markdown?: MarkdownNode[] }
  | { type: 'reasoning'; range: Range; exact: Excerpt; length: number }
  | { type: 'refusal'; range: Range; exact: Excerpt }
  | { type: 'tool_call'; range: Range; name: string; id: string | null; json: JsonView }
  | {
      type: 'media' | 'provider_tool' | 'notice' | 'incomplete' | 'unknown';
      range: Range;
      name: string;
      json: JsonView;
    };

/** Events are numbered from 0 within their response. */
export interface Timeline {
  runs: { kind: EventKind; length: number }[];
  marks: { event: number; finding: Finding }[];
  timing?: {
    /** From the first event to the first with output, in milliseconds. */
    firstToken?: number;
    rate?: { perSecond: number; unit: 'tokens' | 'events' };
    /** The longest ones. `event` is the first after the pause. */
    stalls: { event: number; duration: number }[];
    stallCount: number;
  };
}

type CopiedField = 'model' | 'finish_reason' | 'native_finish_reason' | 'status' | 'usage' | 'cost' | 'step';

export interface ResponseView extends Pick<NormalizedResponse, CopiedField> {
  index: number;
  /** From 1: its step in a conversation of `stepCount` steps, or else its place in the input. */
  number: number;
  stepCount?: number;
  usageRange: Range;
  request?: { id?: string; range?: Range; hasBody: boolean };
  /** The input has the body of this request and of the one before it. */
  hasPreviousRequest: boolean;
  protocolName?: string;
  verdict: Verdict;
  /** The worst first. */
  findings: Finding[];
  findingCount: number;
  blocks: Block[];
  hasMoreBlocks: boolean;
  /** There are tool calls or reasoning between the parts of the first choice's answer. */
  isAnswerSplit: boolean;
  hasTurn: boolean;
  eventCount: number;
  timeline: Timeline;
}

export interface Totals {
  responses: number;
  verdicts: Partial<Record<Verdict, number>>;
  misses: number;
  usage: UsageTotals;
}

export interface GroupSummary {
  /** From 1. Unset for the calls that are in no conversation. */
  conversation?: number;
  count: number;
  /** Empty if no call has a price. */
  cost: string;
  misses: number;
}

/** Its `index` is negative, and so that of no response. */
export interface HeadingRow {
  index: number;
  heading: GroupSummary;
}

export interface ResponseRow {
  index: number;
  number: number;
  verdict: Verdict;
  /** Unset on a step with the model of the step above it. */
  model?: string;
  summary: string;
  tokens?: number;
  cost?: string;
  isCacheMiss: boolean;
  role?: 'retry' | 'branch' | 'subagent';
  range: Range;
}

/** What the list shows as selected: the `chosen` response, or the first row if the filter hides that. */
export interface ListSelection {
  chosen: number;
  /** Unset when no response passes the filter. */
  shown?: { response: number; position: number };
}

export interface ChartStep extends Pick<ResponseRow, 'index' | 'number' | 'verdict' | 'isCacheMiss' | 'range'> {
  /** `input` is what was neither read from the cache nor written to it. */
  tokens: Record<'cached' | 'written' | 'input' | 'output', number>;
  cost: Cost | null;
  /** The part of the cost that a cache miss caused. */
  lostCost: number;
}

/** The steps of a group. In a long one, a bar stands for several steps and shows the costliest. */
export interface Chart {
  group: GroupSummary;
  stepsPerBar: number;
  bars: ChartStep[];
  /** The costliest bar. */
  peak: number;
  /** The worst step of each bar that has a fault or a cache miss, worst first. */
  marks: (ChartStep & { bar: number })[];
}

export interface EventRow {
  index: number;
  kind: EventKind;
  name: string;
  /** The text that the event added to the reply, if any. */
  added: string;
  preview: string;
  range: Range;
  /** Since the response's first event, in milliseconds. */
  time?: number;
}

export const PAGE_SIZE = 240;

/** Up to PAGE_SIZE rows of a filtered list, from `offset` on. */
export interface Page<Row> {
  total: number;
  offset: number;
  rows: Row[];
}
