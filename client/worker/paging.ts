import { PAGE_SIZE, type Page } from '../views';

/** Matches `text` as it is, in any case. */
export const patternFor = (text: string): RegExp => new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'i');

/** Computes again only when the argument changes, and so not for each page that scrolling asks for. */
export function rememberLast<Argument, Result>(
  compute: (argument: Argument) => Result,
): (argument: Argument) => Result {
  let last: { key: string; result: Result } | undefined;
  return (argument) => {
    const key = JSON.stringify(argument);
    if (last?.key !== key) last = { key, result: compute(argument) };
    return last.result;
  };
}

export function pageOf<Entry, Row>(entries: Entry[], offset: number, rowOf: (entry: Entry) => Row): Page<Row> {
  return { total: entries.length, offset, rows: entries.slice(offset, offset + PAGE_SIZE).map(rowOf) };
}
