import { Excerpt, UNQUOTED } from '../../syntax/excerpt';
import { contentStart } from '../../syntax/lines';
import type { Span } from '../../syntax/tree';
import type { EmbeddedRequest, Extractor } from '../extractor';
import { REQUEST_KEY } from './request-body';

const REQUEST_LINE = /^(?:(?:POST|PUT)[ \t]+|(?=https?:\/\/))(\S+)/dm;
// A JetBrains response handler or redirect may follow the body.
const AFTER_BODY = /^(?:>|<>)/m;

function requestIn(text: string, { start, end }: Span): EmbeddedRequest[] {
  const block = text.slice(start, end);
  const line = REQUEST_LINE.exec(block);
  const bodyStart = line ? block.slice(line.index).search(/^[ \t]*\{(?!\{)/m) : -1;
  if (!line?.indices?.[1] || bodyStart < 0) return [];
  const from = line.index + bodyStart;
  const length = block.slice(from).search(AFTER_BODY);
  const [urlStart, urlEnd] = line.indices[1];
  const host = line[1]?.startsWith('/') ? (/^host:[ \t]*(\S+)/im.exec(block.slice(0, from))?.[1] ?? '') : '';
  return [
    {
      url: new Excerpt().add(host + line[1], { start: start + urlStart, end: start + urlEnd }, UNQUOTED),
      body: Excerpt.of(text, { start: start + from, end: length < 0 ? end : start + from + length }),
    },
  ];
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
