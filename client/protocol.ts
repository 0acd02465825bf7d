// The calls between the three sides of the panel: the webview, the extension host and the worker.
import type { EventKind, Finding, NormalizeOptions, Position, Range, Redaction, Verdict } from '../shared/ide';
import type {
  Chart,
  EventRow,
  HeadingRow,
  JsonView,
  ListSelection,
  Page,
  ResponseRow,
  ResponseView,
  Totals,
} from './views';

export interface ResponseFilter {
  text: string;
  verdict?: Verdict;
  onlyMisses?: boolean;
}

export interface EventFilter {
  response: number;
  text: string;
  kind?: EventKind;
}

/** What the webview asks of the worker, through the host. A response may be gone by the time that it is asked for. */
export interface Queries {
  /** The name of each protocol. The webview asks for them, so that it need not bundle the protocols. */
  protocols(params: object): Record<string, string>;
  responses(params: ResponseFilter & { offset: number }): Page<ResponseRow | HeadingRow>;
  selection(params: ResponseFilter & { chosen: number }): ListSelection;
  /** The chart of the group that a response is in. `current` is that response's bar. */
  chart(params: { response: number }): (Chart & { current: number }) | undefined;
  /** `batches` grows by one for each "Show more". */
  response(params: { response: number; batches: number }): ResponseView | undefined;
  json(params: { response: number }): JsonView | undefined;
  request(params: { response: number }): JsonView | undefined;
  events(params: EventFilter & { offset: number }): Page<EventRow>;
  event(params: { response: number; event: number }): (EventRow & { json: JsonView }) | undefined;
}

export type Query = <Name extends keyof Queries>(
  name: Name,
  params: Parameters<Queries[Name]>[0],
) => ReturnType<Queries[Name]>;

/** Something whose full text can be copied or opened. */
export type ContentTarget = { response: number } & (
  | { what: 'json' | 'comparison' | 'answer' | 'request' | 'request-id' }
  | { what: 'turn' | 'block' | 'event'; index: number }
);

/** A `report` is the whole input, redacted. */
export type CopyTarget = ContentTarget | { what: 'report' };

export interface ReadOptions extends Pick<NormalizeOptions, 'adapter' | 'schema'> {
  /** Its workspace file applies to the requests in the input. */
  folder?: string;
}

/** A response and its line, by which a log that has grown is told from one that was replaced. */
export interface Landmark {
  line: number;
  identity: string;
}

export interface RequestChange {
  /** The response whose request came before. */
  previous: number;
  /** In the text of the later request. */
  position: Position;
}

/** Host to worker. */
export interface WorkerApi {
  /** `restart` begins a new input. Until the next `updateResults`, queries are still answered from the old one. */
  push(data: string | Uint8Array, restart?: ReadOptions): void;
  /** Makes queries answer from the input so far. If it `mayGrow`, more can be pushed, and a half-written last event is left out. */
  updateResults(mayGrow: boolean, earlier?: Landmark): { totals: Totals; landmark?: Landmark; isReplaced: boolean };
  query: Query;
  redact(input: Uint8Array): Redaction;
  contentOf(target: ContentTarget): { bytes: Uint8Array; extension: string; warning?: string };
  firstChangeOf(response: number): RequestChange;
}

export type Status =
  | { phase: 'reading'; progress: number }
  | { phase: 'done' }
  | { phase: 'cancelled' }
  | { phase: 'failed'; reason: string };

/** Where an input is: a document, and the offsets of the selection in it, if it is one. */
export interface SourceAddress {
  uri: string;
  selection?: [start: number, end: number];
}

export const SESSION_VERSION = 1;

/** What the host needs to open the panel again after a reload of the window. The webview stores it. */
export interface Session {
  version: typeof SESSION_VERSION;
  /** Changes with the source, which resets the view. */
  sourceId: string;
  source: SourceAddress;
  adapter?: string;
  schemaUri?: string;
  landmark?: Landmark;
  /** How often the log was replaced. */
  replacements: number;
}

export interface PanelState {
  session: Session;
  sourceName: string;
  /** The line of the document at which the source starts. Ranges count from there. */
  firstLine: number;
  schemaName?: string;
  /** The schema's file has become unreadable or invalid, so no answer is validated. */
  isSchemaBroken: boolean;
  status: Status;
  /** Changes whenever queries may have new answers. */
  revision: number;
  totals?: Totals;
  /** The source is a recording that is under way, and has no exchange yet. */
  isWaiting: boolean;
}

/** Webview to host. */
export interface HostApi {
  /** Asks for the state, once the page can show it. */
  ready(): void;
  query(name: keyof Queries, params: object): Promise<unknown>;
  select(range: Range): Promise<void>;
  /** Says whether the text is now on the clipboard. */
  copy(target: CopyTarget): Promise<boolean>;
  open(target: ContentTarget): Promise<void>;
  compare(left: number, right: number): Promise<void>;
  compareWithPreviousRequest(response: number): Promise<void>;
  /** Opens the docs of a finding. */
  explain(finding: Pick<Finding, 'code' | 'rule'>): Promise<void>;
  setAdapter(adapter: string): void;
  chooseSchema(): Promise<void>;
  cancel(): void;
  retry(): void;
  showError(message: string): void;
}

/** Host to webview. */
export interface WebviewApi {
  show(state: PanelState): void;
}
