const HEADER =
  /\bretry[-_]?after(?<unit>[-_]?ms)?(?:[-_]?seconds)?\W{1,6}?(?<value>\d{1,10}(?:\.\d{1,9})?(?![\d:T-])|\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT)/i;

/** The delay or the time that a `retry-after` header or field gives, however the text prints it: `17 s`, `250 ms`. */
export function retryAfterIn(text: string): string | undefined {
  const { unit, value } = HEADER.exec(text)?.groups ?? {};
  return value && !value.endsWith('GMT') ? `${value}${unit ? ' ms' : ' s'}` : value;
}

/** The same for headers or fields by name. */
export function retryAfterAmong(entries: Iterable<readonly [string, unknown]>): string | undefined {
  for (const [name, value] of entries) {
    const delay = /^retry/i.test(name) && retryAfterIn(`${name}: ${JSON.stringify(value)}`);
    if (delay) return delay;
  }
  return undefined;
}
