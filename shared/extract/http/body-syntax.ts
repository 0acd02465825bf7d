// A body on the wire must be strict JSON, unlike a config file.

import { defineMessages } from '../../base/message';
import { endpointAt } from '../../protocols/registry';
import { parseJsonTree } from '../../syntax/languages/json';
import { LimitError } from '../../syntax/limit-error';
import type { SyntaxFault } from '../../syntax/tree';

const messages = defineMessages('body-syntax', {
  comment: 'Invalid JSON: a request body cannot have comments. The request will be rejected. Remove the comment.',
  trailingComma:
    'Invalid JSON: a request body cannot have a trailing comma. The request will be rejected. Remove the comma.',
  secondValue: 'Invalid JSON: expected the end of the body.',
});

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;
/** A variable may bring its own comma, as in `{"n": 1 $MORE}`. */
const VARIABLE = /^(?:\$[{\w]|\{\{)/;
/** An example that leaves parts out, as in `"messages": [ ... ]` or `"n": <count>`, is not meant to be sent. */
const OMISSION = /\.\.\.|…|<\w[^<>\n]*>|\{%/;

/** Whether a request that may be too broken to read is meant for a model. */
export const isForModel = (url: string | undefined, request: string): boolean =>
  endpointAt(url ?? '') !== undefined || (/\bmodel\W{0,3}:/.test(request) && /\bmessages\W{0,3}:/.test(request));

function firstFault(body: string): SyntaxFault | undefined {
  const { fault, comments, roots } = parseJsonTree(body);
  const outsideStrings = body.replace(STRING, (string) => '"'.repeat(string.length));
  // After a lost quote, what seems to be outside a string may be inside one.
  if (OMISSION.test(outsideStrings.slice(0, fault && fault.start + 80))) return undefined;
  if (fault) return VARIABLE.test(body.slice(fault.start)) ? undefined : fault;
  if (comments[0]) return { ...comments[0], message: messages.comment() };
  const comma = outsideStrings.search(/,\s*[}\]]/);
  if (comma >= 0) return { start: comma, end: comma + 1, message: messages.trailingComma() };
  return roots[1] && { start: roots[1].start, end: roots[1].start + 1, message: messages.secondValue() };
}

/** The first reason why a server could not parse a body. A form or `@file.json` is not judged. */
export function bodyFault(body: string): SyntaxFault | undefined {
  if (!/^\s*['‘“]?\{(?!\{)/.test(body)) return undefined;
  try {
    const fault = firstFault(body);
    // Nothing could be underlined past the last character.
    const last = body.trimEnd().length - 1;
    return fault && fault.start > last ? { ...fault, start: last, end: last + 1 } : fault;
  } catch (error) {
    // The limit is reported when the body is read.
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}
