import { defineMessages, type Message } from '../../base/message';
import type { Excerpt } from '../../syntax/excerpt';
import type { ShellCommand } from '../../syntax/languages/shell';
import type { SyntaxFault } from '../../syntax/tree';
import { bodyFault } from './body-syntax';

const messages = defineMessages('curl-syntax', {
  unclosedQuote: 'This quote is never closed, so the shell cannot run the command. Close it.',
  apostrophe: "This apostrophe ends the quotes around the body, so the JSON is invalid. Write it as `'\\''`.",
  lostQuotes:
    'Invalid JSON: the shell removes the double quotes inside this body. Put the body in single quotes, or write each inner quote as `\\"`.',
  spacedBackslash: 'A space follows this `\\`, so the command ends here and the rest is not sent. Remove the space.',
  missingBackslash: 'The command ends here, so the options below it are not sent. End this line with `\\`.',
});

/** cmd and PowerShell quote by other rules. */
const WINDOWS = /^curl\.exe|[\^`][ \t]*\r?\n|"\{\s*""\w/;
const OPTION_BELOW = /\r?\n[ \t]*(?:-[HdX]|--(?:header|data[\w-]*|json))[ =]/y;

/** In `echo "curl …"` or under a log's prefixes, the text is not yet what a shell would read. */
function isWrapped(text: string, start: number, source: string): boolean {
  const before = text.slice(Math.max(0, start - 200), start).replace(/^.*\n/s, '');
  const isInString = /(?:^|[\s=(])["'][^"']*$/.test(before) && !/\$\(\s*$/.test(before);
  const prefix = before.trimStart().slice(0, 2);
  return isInString || (prefix !== '' && /\n[ \t]*(.*)/.exec(source)?.[1]?.startsWith(prefix) === true);
}

/** Why the curl command at `start` would not send its body as JSON. */
export function curlFault(
  text: string,
  start: number,
  { unclosedQuote, spacedBackslash, end }: ShellCommand,
  body: Excerpt | undefined,
): SyntaxFault | undefined {
  const source = text.slice(start, end);
  if (WINDOWS.test(source) || isWrapped(text, start, source)) return undefined;
  const at = (offset: number, message: Message): SyntaxFault => ({ start: offset, end: offset + 1, message });
  const inBody = body && bodyFault(body.text);
  if (inBody) {
    const place = body.locate(inBody);
    const hasLostQuotes = text[place.start - 1] === '"' && /^\s*\{\s*\w/.test(body.text);
    return hasLostQuotes
      ? at(place.start - 1, messages.lostQuotes())
      : (apostrophe(text, body) ?? { ...inBody, ...place });
  }
  if (unclosedQuote !== undefined) return at(unclosedQuote, messages.unclosedQuote());
  if (spacedBackslash !== undefined) return at(spacedBackslash, messages.spacedBackslash());
  OPTION_BELOW.lastIndex = end;
  return OPTION_BELOW.test(text) ? at(start + source.trimEnd().length - 1, messages.missingBackslash()) : undefined;
}

/** In `'{"content": "What's up?"}'`, the apostrophe ends the quotes. The JSON only breaks after it. */
function apostrophe(text: string, body: Excerpt): SyntaxFault | undefined {
  const { start, end } = body.locate({ start: 0, end: body.text.length });
  const found = text[start - 1] === "'" ? text.slice(start, end + 2).search(/(?<=\p{L})'(?=[\p{L} ])/u) : -1;
  return found < 0 ? undefined : { start: start + found, end: start + found + 1, message: messages.apostrophe() };
}
