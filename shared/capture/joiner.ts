import { utf8Length } from '../base/bytes';
import type { Range } from '../base/finding';
import { spanning } from '../base/finding';
import { MAX_EVENT_SIZE } from '../base/limits';
import { type LineSink, rangeOfLine } from './lines';
import type { Line } from './types';

const CHUNK_SIZE = /^([\da-f]{1,7})(?:;\S*)?$/i;
const CHUNKED_HEADER = /^transfer-encoding: chunked/i;
/** A chunk may end in the first letters of `data:` or `event:`, which are hex digits too. */
const FIELD_START = /^(?:da?|e)$/;
/** A container runtime marks the pieces of a long line with `P`, and the last with `F`. */
const RUNTIME_PREFIX = /^\S{20,40} std(?:out|err) ([PF]) /;

/** Joins lines that a transport cut: at the chunk sizes of HTTP/1.1, and in a container runtime's partial records. */
export class LineJoiner implements LineSink {
  private held: Line | undefined;
  private mayBeChunked = true;
  /** The bytes left in the current chunk, if a line break is one byte. Unset outside a chunked body. */
  private remaining: number | undefined;
  private followsSize = false;

  constructor(private readonly sink: LineSink) {}

  line(line: Line): void {
    const { text } = line;
    if (this.remaining !== undefined) {
      this.readChunked(line, this.remaining);
      return;
    }
    const first = text.charCodeAt(0);
    const record = first >= 0x30 && first <= 0x39 ? RUNTIME_PREFIX.exec(text) : null;
    if (record && (this.held || record[1] === 'P')) {
      this.join(this.held ? { ...line, text: text.slice(record[0].length) } : line);
      if (record[1] === 'F') this.flush();
    } else if (this.mayBeChunked && !line.isOpenEnded && CHUNK_SIZE.test(text)) this.beginChunk(text);
    else {
      // The sizes start with the input, or after the headers that announce them.
      if (this.mayBeChunked) this.mayBeChunked = text === '' || (line.number > 0 && /^[\w-]+: (?!\{)/.test(text));
      else if ((first | 0x20) === 0x74) this.mayBeChunked = CHUNKED_HEADER.test(text);
      this.sink.line(line);
    }
  }

  lose(kind: 'broken' | 'too-large', range: Range): void {
    this.flush();
    this.sink.lose(kind, range);
  }

  flush(): void {
    const { held } = this;
    this.held = undefined;
    if (held) this.sink.line(held);
  }

  private readChunked(line: Line, remaining: number): void {
    const { text } = line;
    if (!this.followsSize && CHUNK_SIZE.test(text) && (remaining < 0 || !FIELD_START.test(text))) {
      this.beginChunk(text);
      return;
    }
    // A chunk border split a multibyte character, so its bytes were decoded as U+FFFD.
    if (this.followsSize && text[0] === '\ufffd') this.sink.lose('broken', rangeOfLine(line));
    if (!this.followsSize) this.flush();
    this.join(line);
    this.followsSize = false;
    this.remaining = remaining - utf8Length(text) - 1;
  }

  private beginChunk(size: string): void {
    this.remaining = Number.parseInt(size, 16) || undefined;
    this.followsSize = true;
    this.mayBeChunked = false;
    if (this.remaining === undefined) this.flush();
  }

  private join(line: Line): void {
    const { held } = this;
    if (!held || held.text === '') {
      this.held = line;
      return;
    }
    const range = spanning(rangeOfLine(held), rangeOfLine(line));
    const isTooLarge = held.text.length + line.text.length > MAX_EVENT_SIZE;
    this.held = isTooLarge
      ? undefined
      : { ...line, text: held.text + line.text, origin: { range, logContext: held.origin?.logContext ?? '' } };
    if (isTooLarge) this.sink.lose('too-large', range);
  }
}
