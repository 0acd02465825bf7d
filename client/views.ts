// What the worker prepares for the panel. Each view is small however large the input is, as it crosses two threads.
import type { EventKind, Finding, NormalizedResponse, Range, Verdict } from '../shared/ide';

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

type CopiedField = 'model' | 'finish_reason' | 'native_finish_reason' | 'status' | 'usage';

export interface ResponseView extends Pick<NormalizedResponse, CopiedField> {
  index: number;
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
  inputTokens: number;
  outputTokens: number;
}

export interface ResponseRow {
  index: number;
  verdict: Verdict;
  model: string;
  summary: string;
  tokens?: number;
  range: Range;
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
