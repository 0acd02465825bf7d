import type { EventKind, Position, Range, WireEvent } from '../../shared/ide';
import { binarySearchLast, isBefore } from '../../shared/ide';
import type { EventRow } from '../views';
import { LINE_LENGTH, oneLine } from './excerpt';
import { TextStore } from './text-store';

/** Enough of a record for a row: the event's name, its added text and the start of its data. */
const ROW_BYTES = 4096;

/** The events of one response, kept in columns, as there may be millions. */
export class Events {
  readonly kinds: EventKind[] = [];
  /** NaN for an event without a timestamp. */
  readonly times: number[] = [];
  /** Four numbers for each event. */
  private readonly ranges: number[] = [];
  /** Each record is a line with the name, a line with the added text, and then the data. */
  private readonly recordIds: number[] = [];

  constructor(private readonly records: TextStore) {}

  get count(): number {
    return this.kinds.length;
  }

  add({ kind, name = '', data, range: { start, end }, time = NaN }: WireEvent, added: string): void {
    this.kinds.push(kind);
    this.times.push(time);
    this.ranges.push(start.line, start.character, end.line, end.character);
    this.recordIds.push(this.records.add(`${oneLine(name)}\n${oneLine(added)}\n${data}`));
  }

  matches(index: number, pattern: RegExp): boolean {
    return pattern.test(this.records.get(this.recordIds[index] as number));
  }

  dataAt(index: number): string {
    return this.read(index).data;
  }

  rowAt(index: number): EventRow {
    const { name, added, data } = this.read(index, ROW_BYTES);
    const time = (this.times[index] as number) - (this.times[0] as number);
    return {
      index,
      kind: this.kinds[index] as EventKind,
      name,
      added,
      preview: oneLine(index > 0 ? withoutRepeatedStart(data, this.read(index - 1, ROW_BYTES).data) : data),
      range: this.rangeAt(index),
      time: Number.isNaN(time) ? undefined : time,
    };
  }

  /** The last event that starts at or before `position`, or else the first. */
  indexAt(position: Position): number {
    return Math.max(
      binarySearchLast(this.count, (index) => !isBefore(position, this.rangeAt(index).start)),
      0,
    );
  }

  rangeAt(index: number): Range {
    const positionAt = (offset: number): Position => ({
      line: this.ranges[offset] as number,
      character: this.ranges[offset + 1] as number,
    });
    return { start: positionAt(index * 4), end: positionAt(index * 4 + 2) };
  }

  private read(index: number, maxBytes?: number): { name: string; added: string; data: string } {
    const record = this.records.get(this.recordIds[index] as number, maxBytes);
    const [name = '', added = ''] = record.split('\n', 2);
    return { name, added, data: record.slice(name.length + added.length + 2) };
  }
}

/** Drops the leading members that an event repeats from the one before, such as its id and model. */
function withoutRepeatedStart(data: string, previous: string): string {
  let same = 0;
  while (same < data.length && data[same] === previous[same]) same++;
  const lastMember = data.lastIndexOf(',"', same);
  return lastMember > 0 ? `…${data.slice(lastMember + 1)}` : data;
}

/** The events of all responses in an input. */
export class EventLog {
  private readonly records = new TextStore();
  private readonly byResponse: Events[] = [];
  private added = '';

  /** Text is reported before the event that carried it. */
  noteText(text: string): void {
    if (this.added.length < LINE_LENGTH) this.added += text;
  }

  add(event: WireEvent): void {
    this.of(event.response).add(event, this.added);
    this.added = '';
  }

  of(response: number): Events {
    this.byResponse[response] ??= new Events(this.records);
    return this.byResponse[response];
  }
}
