import { Excerpt, UNQUOTED } from '../../syntax/excerpt';
import { contentStart } from '../../syntax/lines';
import type { Span } from '../../syntax/tree';
import type { EmbeddedRequest, Extractor } from '../extractor';
import { bodyFault, isForModel } from './body-syntax';
import { headersIn } from './headers';
import { REQUEST_KEY } from './request-body';

const REQUEST_LINE = /^(?:(?:POST|PUT)[ \t]+|(?=https?:\/\/))(\S+)/dm;
// A response handler, a redirect, an assertion or a pasted response may follow the body.
const AFTER_BODY = /^(?:>|<>|\?\? |HTTP\/\d|(?:GET|POST|PUT|curl) )/m;
// HTTP clients do not send lines that are comments or that define a variable.
const UNSENT_LINE = /^[ \t]*(?:#|\/\/|@[\w.-]+[ \t]*=).*/gm;

function requestIn(text: string, { start, end }: Span): EmbeddedRequest[] {
  const block = text.slice(start, end);
  const line = REQUEST_LINE.exec(block);
  const bodyStart = line ? block.slice(line.index).search(/^[ \t]*\{(?!\{)/m) : -1;
  if (!line?.indices?.[1] || bodyStart < 0) return [];
  const from = line.index + bodyStart;
  const length = block.slice(from).search(AFTER_BODY);
  const [urlStart, urlEnd] = line.indices[1];
  const host = line[1]?.startsWith('/') ? (/^host:[ \t]*(\S+)/im.exec(block.slice(0, from))?.[1] ?? '') : '';
  const url = new Excerpt().add(host + line[1], { start: start + urlStart, end: start + urlEnd }, UNQUOTED);
  const bodySpan = { start: start + from, end: length < 0 ? end : start + from + length };
  const body = Excerpt.of(text, bodySpan);
  const broken = isForModel(url.text, body.text)
    ? bodyFault(body.text.replace(UNSENT_LINE, (unsent) => ' '.repeat(unsent.length)))
    : undefined;
  const request = { start: start + line.index, end: bodySpan.end };
  const [, ...headerLines] = block.slice(line.index, from).replace(UNSENT_LINE, '').split('\n');
  const headers = headersIn(headerLines.filter((each) => each.trim() !== ''));
  return [{ url, body, headers, fault: broken && { ...broken, ...body.locate(broken), request } }];
}

/** The bodies in a `.http` file, whose requests are set apart by `###`. */
function httpRequests(text: string): EmbeddedRequest[] {
  const starts = [contentStart(text), ...[...text.matchAll(/^###/gm)].map(({ index }) => index)];
  return starts.flatMap((start, index) => requestIn(text, { start, end: starts[index + 1] ?? text.length }));
}

export const httpFile: Extractor = {
  id: 'http-file',
  languages: ['http'],
  keywords: [[REQUEST_KEY]],
  text: httpRequests,
};
