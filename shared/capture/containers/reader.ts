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

const partsAt = (root: RecordPart, path: string[]): RecordPart[] =>
  path.reduce((parts, key) => parts.flatMap((part) => part.get(key).items()), [root]);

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
    if (this.wants(value)) {
      this.read(root);
      return true;
    }
    const document = documentIn(root);
    if (!document) return false;
    const { container, records } = document;
    this.current = container;
    // Each entry of a recording is a call. Other lists are mixed, as a list of messages is.
    for (const record of records) if (container.isHttp || record.isCut || this.wants(record.fields)) this.read(record);
    return true;
  }

  /** Whether a value goes on from the last record, even if a protocol would take it for its own. */
  continues(value: Fields): boolean {
    return this.current?.continues?.(value) ?? false;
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
    if (this.current?.recognize(value) || this.continues(value)) return this.current;
    return CONTAINERS.find((container) => container.recognize(value));
  }
}

let documents: { container: Container; paths: string[][] }[] | undefined;

function documentIn(root: RecordPart): { container: Container; records: RecordPart[] } | undefined {
  documents ??= CONTAINERS.map((container) => ({
    container,
    paths: (container.paths ?? []).map((path) => path.split('.')),
  }));
  const { fields } = root;
  const startsHere = ([key = '']: string[]): boolean => typeof fields[key] === 'object';
  for (const { container, paths } of documents) {
    if (!paths.some(startsHere)) continue;
    const records = paths.flatMap((path) => partsAt(root, path));
    if (records.some(({ value }) => isFields(value) && container.recognize(value))) return { container, records };
  }
  return undefined;
}
