// How the things that a scanner looks for are spelled in a line.

export const DONE = '[DONE]';
const STARTS = {
  // Words in braces, such as `{worker-1}`, belong to a log's prefix.
  brace: /\{(?![\w=. -]{1,80}\})/,
  done: /\[DONE\]/,
  /** Such as `Chunk(id=`. */
  repr: /(?<![\w.])[A-Za-z_][\w.]{0,80}(?:\[[\w., ]{1,80}\])?\((?=\w+=|$)/,
  /** Such as `id='a' index=0`. */
  record: /(?<![\w.-])[a-z_]\w{0,80}=(?=['[]|None\b|True\b|False\b|[A-Z]\w*\()/,
  quote: /(?<=(?:^|[^\w\\])b?)["'`]/,
};
export const START = new RegExp(
  Object.values(STARTS)
    .map(({ source }) => source)
    .join('|'),
  'g',
);
/** What may follow a `[DONE]` that has no `data:` before it. */
const AFTER_DONE = /^\s*(?:$|data:|event:|[\t"'`|\\#]|\w+=)/;
const STREAMED = /(?:(?<![A-Za-z_])data: ?|^\s*[[,]\s*|\t)$/;
export const EVENT_LINE = /^event: [\w.-]{1,80}$/;
/** Behind a log prefix, the line may be of another stream than the next event. */
export const EVENT_ID_LINE = /^id: ?\d{1,9}$/;
export const EVENT_NAME = /\bevent: ?([\w.-]+)\s*(?:data: ?)?$/;
/** In `[b'data: …', b'data: …']`, the text after one string is the next string, not log context. */
export const NEXT_PAYLOAD = /^, ?b?['"].*/;
export const CURL_ERROR = /curl: \(\d+\) [^"'`]*$/;

export const [LETTER_E, OPENING_BRACE, CLOSING_BRACE] = [0x65, 0x7b, 0x7d];

/** Where the object of a `data:` line starts, or -1. */
export function startOfData(text: string): number {
  const start = text.charCodeAt(5) === OPENING_BRACE ? 5 : 6;
  const field = text.slice(0, start + 1);
  return field === 'data: {' || field === 'data:{' ? start : -1;
}

/** Whether the text before a value puts it in a stream: a `data:` field, an array, or a column of a table. */
export const leadsIntoStream = (gap: string): boolean => STREAMED.test(gap.slice(-40));

/** Whether a `[DONE]` stands as a payload does, and not inside a sentence. */
export const standsAsPayload = (gap: string, text: string, end: number): boolean =>
  /data: ?$/.test(gap.slice(-6)) || AFTER_DONE.test(text.slice(end, end + 20));

const countOf = (character: string, text: string): number => text.length - text.replaceAll(character, '').length;

/** Whether a line is the end of a value whose start is not in it. */
export const isTail = (text: string): boolean =>
  text.trimEnd().endsWith('}') && countOf('}', text) > countOf('{', text);

/** Whether a `data:` field holds neither a value, nor plain words, nor the start of `[DONE]`. */
export const isGarbledData = (text: string): boolean => /^data: ?(?![\w -]*$|\[D?O?N?E?$)/.test(text);

/** Compressed data is about half invalid UTF-8. So is text in another encoding, but that has no control characters. */
export const isBinary = (text: string): boolean =>
  text.includes('\ufffd') && /(?:\ufffd[^\ufffd]{0,6}){12}/.test(text) && /[^\P{Cc}\s\x80-\x9f]/u.test(text);
