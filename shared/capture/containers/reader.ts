import type { Range } from '../../base/finding';
import { type Fields, isFields, isTooDeep } from '../../base/json';
import { MAX_NESTING } from '../../base/limits';
import { rangeInValue } from '../lines';
import type { CapturedValue } from '../types';
import type { CallSink, Container } from './container';
import { RecordPart, type RecordSource } from './records/record-part';
import type { RecordSink } from './records/splitter';
import { CONTAINERS } from './registry';
import { UNREAD, type Unread } from './unread';

const partsAt = (root: RecordPart, path: string): RecordPart[] =>
  path.split('.').reduce((parts, key) => parts.flatMap((part) => part.get(key).items()), [root]);

/**
 * Gives each record of an input to its container. The records come from a file that is a container's as a whole, or
 * from the log reader, which finds them under any prefix and among other lines.
 */
export class ContainerReader implements RecordSink {
  /** The container of the last record. */
  current: Container | undefined;
  private readers: Map<Container, (record: RecordPart) => void> | undefined;

  constructor(private readonly sink: CallSink) {}

  wants(value: Fields): boolean {
    return this.containerOf(value) !== undefined;
  }

  /** Reads a value of a log, if it is a record or a document of records. */
  take(captured: CapturedValue): boolean {
    const { value, json, cutAt } = captured;
    const root = new RecordPart({ value, json, cutAt, locate: (start, end) => rangeInValue(captured, start, end) });
    const records = this.wants(value) ? [root] : recordsIn(root);
    for (const record of records) this.read(record);
    return records.length > 0;
  }

  record(source: RecordSource): void {
    const record = new RecordPart(source);
    if (source.json.length > 2 * MAX_NESTING && isTooDeep(source.value)) this.unread(UNREAD.tooDeep(), record.range);
    else this.read(record);
  }

  unread(reason: Unread, range: Range): void {
    this.sink.unread(reason, { range });
  }

  private read(record: RecordPart): void {
    const container = this.containerOf(record.fields);
    const { isCut } = record;
    if (container && (!isCut || container.isHttp)) {
      this.current = container;
      this.readers ??= new Map();
      const reader = this.readers.get(container) ?? container.createReader(this.sink);
      this.readers.set(container, reader);
      reader(record);
    }
    if (isCut || !container) this.unread(isCut ? UNREAD.broken() : UNREAD.record(), record.range);
  }

  private containerOf(value: Fields): Container | undefined {
    return this.current?.recognize(value) ? this.current : CONTAINERS.find((container) => container.recognize(value));
  }
}

let documents: { firstKey: string; path: string; container: Container }[] | undefined;

function recordsIn(root: RecordPart): RecordPart[] {
  documents ??= CONTAINERS.flatMap((container) =>
    (container.paths ?? []).map((path) => ({ firstKey: path.replace(/\..*/, ''), path, container })),
  );
  const { fields } = root;
  for (const { firstKey, path, container } of documents) {
    const records = typeof fields[firstKey] === 'object' ? partsAt(root, path) : [];
    if (records.some(({ value }) => isFields(value) && container.recognize(value))) return records;
  }
  return [];
}
