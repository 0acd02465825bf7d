import type { RequestHeader } from '../../calls/call-site';
import { isPlaceholder } from '../../syntax/node-path';

/**
 * The headers in lines such as `anthropic-beta: a, b`. Nothing if a line may stand for others, as `$AUTH` does, or if
 * there is none at all, as in an example that leaves them out.
 */
export function headersIn(lines: readonly string[]): RequestHeader[] | undefined {
  const headers = lines.flatMap((line): RequestHeader[] => {
    const [, name, value = ''] = /^\s*([\w-]+)\s*:\s*(.*)/s.exec(line) ?? [];
    return name ? [{ name: name.toLowerCase(), value: isPlaceholder(value) ? undefined : value }] : [];
  });
  return headers.length > 0 && headers.length === lines.length ? headers : undefined;
}
