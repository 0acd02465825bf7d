import { binarySearchLast } from '../../base/binary-search';
import { endpointAt } from '../../protocols/registry';
import { Excerpt } from '../../syntax/excerpt';
import type { ShellCommand } from '../../syntax/languages/shell';
import { readCommand } from '../../syntax/languages/shell';
import type { EmbeddedRequest, Extractor } from '../extractor';
import { word } from '../keywords';
import { isForModel } from './body-syntax';
import { curlFault } from './curl-syntax';
import { headersIn } from './headers';
import { REQUEST_KEY } from './request-body';

const COMMAND = /(?<![\w.-])curl(?:\.exe)?(?=[ \t]+(?:[-"'$\\`^]|https?:|localhost|[\w-]+\.\w))/g;
const DATA_OPTION = /^(?:-[sSLNvikf]*d|--data(?:-raw|-binary|-ascii)?(?:=|$)|--json(?:=|$))/;
const HEADER_OPTION = /^(?:-[sSLNvikf]*H|--header(?:=|$))/;
/** These may bring headers that are not written here. */
const MORE_OPTIONS = /^(?:\$|-K|--config|\.\.\.|…)/;
const OPTION_WITH_VALUE =
  /^(?:-[a-zA-Z]*[HXouAxebcmw]|--(?:header|request|output|user|user-agent|proxy|referer|cookie|write-out))$/;
const URL_OPTION = '--url=';
const QUOTED_BLOCK = /^[ \t]*>[ \t>]*(?:```|~~~).*(?:\r?\n[ \t]*>.*)*/gm;

function requestOf({ words, input }: ShellCommand): Partial<EmbeddedRequest> {
  let body: Excerpt | undefined;
  const operands: Excerpt[] = [];
  const headerLines: string[] = [];
  for (let index = 1; index < words.length; index++) {
    const word = words[index] as Excerpt;
    const option = DATA_OPTION.exec(word.text)?.[0];
    const header = HEADER_OPTION.exec(word.text)?.[0];
    if (option) body = option.length < word.text.length ? word.from(option.length) : words[++index];
    else if (header) headerLines.push(word.text.slice(header.length) || (words[++index]?.text ?? ''));
    else if (OPTION_WITH_VALUE.test(word.text)) index++;
    else if (word.text.startsWith(URL_OPTION)) operands.push(word.from(URL_OPTION.length));
    else if (/^[^-\s]\S*\//.test(word.text) || MORE_OPTIONS.test(word.text)) operands.push(word);
  }
  // In `--cacert certs/ca.pem`, the value of an unlisted option looks like a URL too.
  const url =
    operands.find(({ text }) => endpointAt(text)) ??
    operands.find(({ text }) => text.includes('://')) ??
    operands.find(({ text }) => /^\$|\//.test(text));
  const isOpen = operands.some((each) => each !== url && MORE_OPTIONS.test(each.text));
  return { body: body?.text === '@-' ? input : body, url, headers: isOpen ? undefined : headersIn(headerLines) };
}

/** Replaces the `>` before each line of a quoted code block by a space, so that offsets do not change. */
const withoutQuoteMarks = (page: string): string =>
  page.replace(QUOTED_BLOCK, (block) => block.replace(/^[ \t>]+/gm, (marks) => marks.replaceAll('>', ' ')));

/** The bodies of the curl commands in a script or a Markdown page. */
function curlRequests(page: string): EmbeddedRequest[] {
  const text = withoutQuoteMarks(page);
  const found: EmbeddedRequest[] = [];
  // A quote that is left open ends with its code block.
  const fences = [...text.matchAll(/^[ \t]*(?:```|~~~)/gm)].map(({ index }) => index);
  const comments = /(?<=(?:^|\n)[ \t]{0,40}#[^\n]{0,200})/y;
  const commands = new RegExp(COMMAND);
  for (let match = commands.exec(text); match; match = commands.exec(text)) {
    comments.lastIndex = match.index;
    if (comments.test(text)) continue;
    const blockEnd = fences[binarySearchLast(fences.length, (index) => (fences[index] as number) <= match.index) + 1];
    const command = readCommand(text.slice(0, blockEnd), match.index);
    const { body, url, headers } = requestOf(command);
    const isQuoted = text.slice(match.index, command.end) !== page.slice(match.index, command.end);
    // A line that a fix adds would lack its `>`.
    if (body && isQuoted) body.takesNewLines = false;
    const request = { start: match.index, end: command.end };
    const broken = curlFault(text, match.index, command, body);
    // Broken quotes end a command early, so the rest of its paragraph counts as a part of it.
    if (broken) request.end += text.slice(command.end, blockEnd).search(/\n\s*\n|\bcurl\b|$/);
    const fault =
      broken && isForModel(url?.text, text.slice(request.start, request.end)) ? { ...broken, request } : undefined;
    if (body || fault) found.push({ body: body ?? new Excerpt(), url, headers, fault });
    commands.lastIndex = Math.max(command.end, commands.lastIndex);
  }
  return found;
}

export const curl: Extractor = {
  id: 'curl',
  languages: ['shell', 'http'],
  keywords: [[word('curl'), REQUEST_KEY]],
  text: curlRequests,
};
