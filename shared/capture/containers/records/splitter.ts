import type { Range } from '../../../base/finding';
import type { Unread } from '../unread';
import type { RecordSource } from './record-part';

export interface RecordSink {
  record(source: RecordSource): void;
  unread(reason: Unread, range: Range): void;
}

/** Cuts the text of a file into records, and holds only the one that it is in. */
export interface Splitter {
  push(text: string): void;
  /** Passes on what it holds, if that is certain to be a whole record. */
  settle?(): void;
  end(): void;
}
