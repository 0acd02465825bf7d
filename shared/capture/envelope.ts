import { decodeBase64 } from '../base/bytes';
import type { Range } from '../base/finding';
import { type Fields, fieldsOf, isFields, textOf } from '../base/json';
import { type EmbeddedStreams, type EmbeddedText, mayContainPayload, pushByLine } from './embedded-streams';
import { JsonSpans, type Offsets } from './json-spans';
import { rangeInFrame } from './lines';
import { MAX_LABEL_LENGTH } from './log-context';
import type { CaptureSink, Frame } from './types';

// The first characters of `{"`, `[{`, `data:`, `event:` and an AWS frame in base64.
const BASE64 = /^(?:eyJ|W3s|ZGF0YT|ZXZlbnQ6|AAA[A-Za-z\d+/]{4}AA)[A-Za-z\d+/]{8,}={0,2}$/;
const URL_KEY = /^(?:url|uri|api_?base|base_?url|endpoint)$/i;
/** Headers hold credentials, and the snapshot of an SDK's helper repeats all that came before. */
const SKIPPED_KEYS = new Set(['headers', 'snapshot']);
const MAX_FIELD_LENGTH = 80;

/** Searches a value that wraps others: a log record, a line of a batch file, an HTTP archive. */
export class Envelope {
  private readonly spans: JsonSpans;

  constructor(
    private readonly frame: Frame,
    private readonly sink: CaptureSink,
    private readonly embedded: EmbeddedStreams,
  ) {
    this.spans = new JsonSpans(frame.json, frame.value);
  }

  search(holder: object = this.frame.value, path = '', outerLabel = this.frame.label): void {
    if (isFields(holder) && this.readArchiveEntry(holder)) return;
    const isList = Array.isArray(holder);
    let fields: [string, string][] | undefined;
    const labelFor = (key: string): string => {
      if (isList) return outerLabel;
      fields ??= scalarFields(holder as Fields);
      const others = fields.reduce((label, [name, field]) => (name === key ? label : `${label} ${field}`), outerLabel);
      return `${others.slice(-MAX_LABEL_LENGTH)} ${key}=`;
    };
    for (const [key, member] of membersOf(holder)) {
      if (SKIPPED_KEYS.has(key)) continue;
      const memberPath = isList ? path : `${path}.${key}`;
      if (typeof member === 'string') {
        if (URL_KEY.test(key) && URL.canParse(member)) this.sink.url(member);
        const isBase64 = !this.embedded.has(memberPath) && BASE64.test(member);
        if (!isBase64 && !this.embedded.has(memberPath) && !mayContainPayload(member)) continue;
        const channel = isBase64 ? `${memberPath} base64` : memberPath;
        this.embedded.push(channel, this.carried(holder, isList ? Number(key) : key, isBase64, labelFor(key)));
      } else if (typeof member === 'object' && member !== null) {
        const label = labelFor(key);
        const isTaken = isFields(member) && this.sink.wants(member) && this.offer(member, label, isList);
        if (!isTaken) this.search(member, memberPath, label);
      }
    }
  }

  private offer(value: Fields, label: string, isStreamed: boolean): boolean {
    const { json, repairs, collapsed, cutAt = Infinity } = this.frame;
    const [start, end] = this.spanOf(value);
    const range = this.locate(start, Math.min(end, cutAt));
    const frame: Frame = {
      value,
      json: json.slice(start, end),
      range,
      locate: (from, to) => this.locate(start + from, start + to),
      label,
      isStreamed,
      repairs,
      collapsed,
      isNested: true,
    };
    if (end <= cutAt) return this.sink.value(frame);
    return this.sink.damage({ kind: 'broken', range, label, isStreamed, salvage: { ...frame, cutAt: cutAt - start } });
  }

  /** An entry of a HAR file. Its headers, cookies and call stacks are never looked at. */
  private readArchiveEntry({ request, response, startedDateTime }: Fields): boolean {
    if (!isFields(request) || !isFields(response)) return false;
    const { status, statusText, content } = response;
    if (typeof status !== 'number' || !isFields(content) || !('mimeType' in content || 'text' in content)) return false;
    const label = textOf(startedDateTime);
    const url = textOf(request.url);
    if (url && request.method !== 'OPTIONS') this.sink.url(url);
    this.readBody(fieldsOf(request.postData), label);
    this.sink.head({
      status,
      reason: textOf(statusText),
      range: this.locate(...this.spanOf(response)),
      prefix: '',
      isArchived: true,
      ...(!content.text && { bodyLostTo: textOf(response._error) || 'its body was not saved' }),
    });
    if (!/^(?:image|font|audio|video)\/|script|css/.test(textOf(content.mimeType))) this.readBody(content, label);
    this.sink.endOfBody();
    return true;
  }

  private readBody(content: Fields, label: string): void {
    const capture = textOf(content.text) && this.embedded.nest();
    if (!capture) return;
    pushByLine(capture, this.carried(content, 'text', content.encoding === 'base64', label));
    capture.end();
  }

  private carried(holder: object, key: string | number, isBase64: boolean, label: string): EmbeddedText {
    const text = textOf((holder as Fields)[key]);
    const [start, end] = this.spans.ofString(holder, key) ?? this.spanOf(holder);
    return {
      data: isBase64 ? decodeBase64(text) : text,
      raw: this.frame.json.slice(start + 1, end - 1),
      label,
      locate: (from: number, to: number): Range => this.locate(start + 1 + from, start + 1 + to),
    };
  }

  private locate(start: number, end: number): Range {
    return rangeInFrame(this.frame, start, end);
  }

  private spanOf(container: object): Offsets {
    return this.spans.of(container) ?? [0, this.frame.json.length];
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
