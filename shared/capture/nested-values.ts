import { type Fields, isFields } from '../base/json';
import { type EmbeddedStreams, mayContainPayload } from './embedded-streams';
import { MAX_CONTEXT_LENGTH } from './log-context';
import type { CapturedValue, CaptureSink } from './types';
import { ValueLocator } from './value-locator';

// The first characters of `{"`, `[{`, `data:`, `event:` and an AWS frame in base64.
const BASE64 = /^(?:eyJ|W3s|ZGF0YT|ZXZlbnQ6|AAA[A-Za-z\d+/]{4}AA)[A-Za-z\d+/]{8,}={0,2}$/;
const URL_KEY = /^(?:url|uri|api_?base|base_?url|endpoint)$/i;
/** Headers hold credentials, and the snapshot of an SDK's helper repeats all that came before. */
const SKIPPED_KEYS = new Set(['headers', 'snapshot']);
const MAX_FIELD_LENGTH = 80;

/** Searches a value that wraps others, such as a log record. */
export class NestedValueSearch {
  private readonly locator: ValueLocator;

  constructor(
    private readonly captured: CapturedValue,
    private readonly sink: CaptureSink,
    private readonly embedded: EmbeddedStreams,
  ) {
    this.locator = new ValueLocator(captured);
  }

  run(): void {
    const { value, logContext } = this.captured;
    this.searchEntry(value, '', logContext);
  }

  /** The outermost value and each element of a list may be one call, as in `{"request": …, "response": …}`. */
  private searchEntry(entry: object, path: string, logContext: string): void {
    this.sink.beginEntry();
    this.search(entry, path, logContext);
    this.sink.endEntry();
  }

  private search(holder: object, path: string, outerContext: string): void {
    const isList = Array.isArray(holder);
    let fields: [string, string][] | undefined;
    const logContextFor = (key: string): string => {
      if (isList) return outerContext;
      fields ??= scalarFields(holder as Fields);
      const others = fields.reduce(
        (logContext, [name, field]) => (name === key ? logContext : `${logContext} ${field}`),
        outerContext,
      );
      return `${others.slice(-MAX_CONTEXT_LENGTH)} ${key}=`;
    };
    for (const [key, member] of membersOf(holder)) {
      if (SKIPPED_KEYS.has(key)) continue;
      const memberPath = isList ? path : `${path}.${key}`;
      if (typeof member === 'string') {
        if (URL_KEY.test(key) && URL.canParse(member)) this.sink.url(member, logContextFor(key));
        const isBase64 = !this.embedded.has(memberPath) && BASE64.test(member);
        if (!isBase64 && !this.embedded.has(memberPath) && !mayContainPayload(member)) continue;
        const channel = isBase64 ? `${memberPath} base64` : memberPath;
        this.embedded.push(
          channel,
          this.locator.embeddedText(holder, isList ? Number(key) : key, isBase64, logContextFor(key)),
        );
      } else if (typeof member === 'object' && member !== null) {
        const logContext = logContextFor(key);
        const isTaken = isFields(member) && this.sink.wants(member) && this.offer(member, logContext, isList);
        if (isTaken) continue;
        if (isList) this.searchEntry(member, memberPath, logContext);
        else this.search(member, memberPath, logContext);
      }
    }
  }

  private offer(value: Fields, logContext: string, isStreamed: boolean): boolean {
    const { json, repairs, collapsed, cutAt = Infinity } = this.captured;
    const [start, end] = this.locator.offsetsOf(value);
    const range = this.locator.locate(start, Math.min(end, cutAt));
    const captured: CapturedValue = {
      value,
      json: json.slice(start, end),
      range,
      locate: (from, to) => this.locator.locate(start + from, start + to),
      logContext,
      isStreamed,
      repairs,
      collapsed,
      isNested: true,
    };
    if (end <= cutAt) return this.sink.value(captured);
    return this.sink.damage({
      kind: 'broken',
      range,
      logContext,
      isStreamed,
      partialValue: { ...captured, cutAt: cutAt - start },
    });
  }
}

/** A record's request comes before its response, however its keys are ordered. */
function membersOf(holder: object): [string, unknown][] {
  const members = Object.entries(holder);
  return 'request' in holder ? members.sort(([a], [b]) => Number(b === 'request') - Number(a === 'request')) : members;
}

function scalarFields(record: Fields): [key: string, field: string][] {
  const isShort = (value: unknown): boolean =>
    typeof value === 'number' || (typeof value === 'string' && value.length <= MAX_FIELD_LENGTH);
  return Object.entries(record)
    .filter(([, value]) => isShort(value))
    .slice(0, 20)
    .map(([key, value]) => [key, `${key}=${value}`]);
}
