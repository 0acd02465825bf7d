import { closingQuote, parseJson } from '../base/json';
import { ByteReader } from './byte-reader';
import { endsInsideColour, hasColour } from './colour';
import { EmbeddedStreams } from './embedded-streams';
import { type DecompressionBudget, fullBudget } from './gzip';
import { LineJoiner } from './joiner';
import { LineSplitter } from './lines';
import { endsInsideQuoted } from './quoted';
import { Scanner } from './scanner';
import type { Capture, CaptureSink, LogInput, LogOrigin, TextFilter } from './types';

const MAX_WRAPPERS = 8;
/** Trying a longer line after each of its pieces would take quadratic time. */
const MAX_EARLY_LINE = 1 << 16;

/** A quick test before `JSON.parse`, which is slow to throw. */
function isBalanced(json: string): boolean {
  let depth = 0;
  for (let at = 0; at < json.length; at++) {
    if (json[at] === '{') depth++;
    else if (json[at] === '}') depth--;
    else if (json[at] === '"') at = closingQuote(json, at + 1, '"');
    if (at < 0) return false;
  }
  return depth === 0;
}

/** Whether a line that has not ended yet can be read now with the same outcome as later. */
function isCompleteLine(text: string): boolean {
  const start = text.indexOf('{');
  if (hasColour(text) || /["'`]/.test(start < 0 ? text : text.slice(0, start))) return false;
  if (start < 0) return /(?:\[DONE\]|^[\s}\]]+)$/.test(text);
  const json = text.slice(start).replace(/\]$/, '');
  return isBalanced(json) && parseJson(json) !== undefined;
}

interface Nesting {
  /** Sees the input's own text first. */
  createFilter?: ((log: LogInput) => TextFilter) | undefined;
  budget?: DecompressionBudget;
  depth?: number;
}

/** Reads text or bytes in any pasted form, chunk by chunk, and gives the sink what it finds. */
export function createCapture(
  sink: CaptureSink,
  { createFilter, budget = fullBudget(), depth = 0 }: Nesting = {},
): Capture {
  const embedded = new EmbeddedStreams(() =>
    depth < MAX_WRAPPERS ? createCapture(sink, { budget, depth: depth + 1 }) : undefined,
  );
  const scanner = new Scanner(sink, embedded);
  const joiner = new LineJoiner(scanner);
  const lines = new LineSplitter(joiner);
  const filter = createFilter?.(lines);
  let bytes: ByteReader | undefined;
  let origin: LogOrigin | undefined;
  let isAtStart = true;
  let isCutAnywhere = depth === 0;

  const pushText = (text: string): void => (filter ? filter.push(text) : lines.push(text, origin));
  const createByteReader = (): ByteReader =>
    new ByteReader(
      {
        text: pushText,
        unread: (reason) => sink.unread(reason, origin?.range ?? lines.position),
        message(json, range): void {
          const place = origin ?? { range, logContext: '' };
          if (json === undefined) sink.damage({ kind: 'broken', ...place, isStreamed: true });
          else lines.push(`data: ${json.replace(/[\r\n]/g, ' ')}\n`, place);
        },
      },
      budget,
    );

  function endBytes(): void {
    bytes?.end();
    bytes = undefined;
  }

  return {
    push(chunk: string | Uint8Array, from?: LogOrigin): void {
      if (chunk.length === 0) return;
      origin = from;
      if (typeof chunk === 'string') {
        endBytes();
        pushText(isAtStart && chunk[0] === '\ufeff' ? chunk.slice(1) : chunk);
      } else {
        bytes ??= createByteReader();
        bytes.push(chunk);
      }
      isAtStart = false;
    },
    settle(): void {
      filter?.settle();
      // Each embedded string counts as a line, until one shows that they are network reads: `b'data: {"id`.
      isCutAnywhere ||= lines.hasSeenBreak || endsInsideQuoted(lines.held) || endsInsideColour(lines.held);
      const mayBeWhole = '}]'.includes(lines.lastCharacter) && (depth === 0 || lines.held.length < MAX_EARLY_LINE);
      if (!isCutAnywhere || (mayBeWhole && isCompleteLine(lines.held))) lines.flush(true);
    },
    end(): void {
      endBytes();
      filter?.end();
      lines.flush(false);
      joiner.flush();
      scanner.end();
    },
  };
}
