import type { Range } from '../../../base/finding';
import { type Fields, fieldsOf, isTooDeep, listOf, parseJson, textOf } from '../../../base/json';
import { JsonSpans, minified, type Offsets } from '../../json-spans';
import type { Locator } from '../../types';
import { alignment } from './alignment';

/** The body of a request or a response, as it was on the wire. */
export interface Body {
  data: string | Uint8Array;
  range: Range;
  /** Places a stretch of `data`. Unset for a body that stands in the file in base64 or hex. */
  locate?: Locator;
  /** The sizes of the pieces in which the file keeps `data`. */
  sizes?: number[];
}

/** A parsed JSON text with its place in the input. */
export interface RecordSource {
  value: unknown;
  json: string;
  locate: Locator;
  /** Set when the text broke off: the offset from which `json` only closes brackets. */
  cutAt?: number | undefined;
  spans?: JsonSpans;
}

/** A record, or any value inside it. Where it stands is worked out only when asked. */
export class RecordPart {
  constructor(
    private readonly source: RecordSource,
    readonly value: unknown = source.value,
    private readonly holder?: RecordPart,
    private readonly key: string | number = '',
    private readonly place?: RecordPart,
  ) {}

  get fields(): Fields {
    return fieldsOf(this.value);
  }

  get text(): string {
    return textOf(this.value);
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get isCut(): boolean {
    return this.source.cutAt !== undefined && this.offsets[1] > this.source.cutAt;
  }

  /** As it was written, digit for digit, and never completed. */
  get json(): string {
    const { value, source } = this;
    if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
    const [start, end] = this.offsets;
    return source.json.slice(start, Math.min(end, source.cutAt ?? end));
  }

  get compactJson(): string {
    return minified(this.json);
  }

  /** For an absent value, its holder's. */
  get range(): Range {
    return this.place?.range ?? this.source.locate(...this.offsets);
  }

  /** The same value with the range of a part around it. A whole record's range needs no search. */
  within(place: RecordPart): RecordPart {
    return new RecordPart(this.source, this.value, this.holder, this.key, place);
  }

  /** A value that was put together from this part, and has its place. */
  standingFor(value: unknown): RecordPart {
    return new RecordPart({ value, json: JSON.stringify(value), locate: () => this.range });
  }

  /** The first of the members that exists. */
  get(...keys: string[]): RecordPart {
    const { fields } = this;
    const key = keys.find((name) => fields[name] !== undefined && fields[name] !== null) ?? '';
    return new RecordPart(this.source, fields[key] ?? null, this, key);
  }

  /** The elements of a list. Any other value counts as a list of one. */
  items(): RecordPart[] {
    if (!Array.isArray(this.value)) return this.exists ? [this] : [];
    return listOf(this.value).map((item, index) => new RecordPart(this.source, item, this, index));
  }

  /** A string as the text of a body, or an object as a body that the recorder parsed. */
  body(): Body | undefined {
    const { value, source } = this;
    if (!value) return undefined;
    const [start, end] = this.offsets;
    const { range } = this;
    if (typeof value !== 'string')
      return { data: this.json, range, locate: (from, to) => source.locate(start + from, start + to) };
    const align = alignment(value, source.json.slice(start + 1, end - 1));
    const locate: Locator = (from, to) => {
      const [first, last] = align(from, to);
      return source.locate(start + 1 + first, start + 1 + last);
    };
    return { data: value, range, locate };
  }

  /** The object or list that a string holds as JSON. Any other value stays as it is. */
  parsed(): RecordPart {
    const json = this.text;
    const value = /^\s*[{[]/.test(json) ? parseJson(json) : undefined;
    const locate = value !== undefined && !isTooDeep(value) && this.body()?.locate;
    return locate ? new RecordPart({ value, json, locate }) : this;
  }

  private get offsets(): Offsets {
    const { source, value, holder } = this;
    if (!holder) return [0, source.json.length];
    source.spans ??= new JsonSpans(source.json, source.value);
    const own =
      typeof value === 'object' && value !== null
        ? source.spans.of(value)
        : source.spans.ofString(holder.value as object, this.key);
    return own ?? holder.offsets;
  }
}
