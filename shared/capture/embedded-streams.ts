import type { Capture, Locator, LogOrigin } from './types';

/** A string that may hold a capture of its own, or a piece of one. */
export interface EmbeddedText {
  data: string | Uint8Array;
  /** As it stands in the input, with its escapes. */
  raw: string;
  logContext: string;
  /** Places a stretch of `raw`. */
  locate: Locator;
}

const MAX_CHANNELS = 256;
const PAYLOAD_START = /\{|\bb'|\[DONE\]|^(?:data|event):|HTTP\/\d|\bPOST (?:https?:|\/)|[a-z]\((?:\w+=|$)/;
const ESCAPE = /\\./g;

/** Whether a string may be the start of a capture. */
export const mayContainPayload = (text: string): boolean => PAYLOAD_START.test(text);

/**
 * Reads the strings of a log as captures of their own. Strings under one key go to one capture, in order, which
 * joins a body that was split over several records.
 */
export class EmbeddedStreams {
  private readonly channels = new Map<string, Capture>();

  /** @param nest Makes the capture for a key, or nothing once wrappers are nested too deeply. */
  constructor(private readonly nest: () => Capture | undefined) {}

  has(key: string): boolean {
    return this.channels.has(key);
  }

  push(key: string, embeddedText: EmbeddedText): void {
    const channel = this.channels.get(key) ?? this.open(key);
    if (channel) pushByLine(channel, embeddedText);
    channel?.settle();
  }

  end(): void {
    for (const channel of this.channels.values()) channel.end();
    this.channels.clear();
  }

  private open(key: string): Capture | undefined {
    const [oldest] = this.channels;
    if (oldest && this.channels.size >= MAX_CHANNELS) {
      oldest[1].end();
      this.channels.delete(oldest[0]);
    }
    const channel = this.nest();
    if (channel) this.channels.set(key, channel);
    return channel;
  }
}

/** Gives each line of a string the range of its escaped form. */
function pushByLine(capture: Capture, { data, raw, logContext, locate }: EmbeddedText): void {
  let start = 0;
  let rawStart = 0;
  const push = (end: number, rawEnd: number): void => {
    const origin: LogOrigin = { range: locate(rawStart, rawEnd), logContext };
    capture.push(typeof data === 'string' ? data.slice(start, end) : data.subarray(start, end), origin);
    start = end;
  };
  const nextBreak = (): number => (typeof data === 'string' ? data.indexOf('\n', start) : data.indexOf(0x0a, start));
  const firstBreak = nextBreak();
  if (firstBreak >= 0 && firstBreak < data.length - 1) {
    for (const { 0: sequence, index } of raw.matchAll(ESCAPE)) {
      if (sequence !== '\\n') continue;
      push(nextBreak() + 1 || data.length, index);
      rawStart = index + 2;
    }
  }
  if (start < data.length) push(data.length, raw.length);
}
