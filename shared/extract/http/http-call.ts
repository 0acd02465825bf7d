// A body that code gives to an HTTP client: requests, httpx, aiohttp, fetch or axios.
import type { CallSite, NamedValue, RequestHeader } from '../../calls/call-site';
import type { Matrix } from '../../catalog/matrix';
import { endpointAt, PROTOCOLS } from '../../protocols/registry';
import type { CodeCall } from '../../syntax/code/call';
import { stringValueOf } from '../../syntax/code/text';
import { PYTHON } from '../../syntax/languages/python';
import { isPlaceholder, type NodePath } from '../../syntax/node-path';
import { modelIn, urlHere, urlIn } from '../code-values';
import type { Extractor } from '../extractor';
import { called, matching, word } from '../keywords';
import { modelBehind } from '../model-names';
import { firstOf } from '../option-tables';
import { serializedIn } from './json-argument';
import { requestCallSite } from './request-body';

/** These take the method first, as in `client.stream("POST", url, json=body)`. */
const WITH_METHOD = ['request', 'stream'];
const FUNCTIONS = ['post', 'fetch', ...WITH_METHOD];
/** Their functions send only the headers that they are given. A session or a client may have more. */
const MODULES = ['requests', 'httpx'];
/** An application has routes of its own, such as `/api/chat`. These paths belong to a model on any host. */
const MODEL_PATH = /^[^/].*(?:\/chat\/completions|\/v1\/(?:messages|responses)|[gG]enerateContent)\b/;

interface HttpArguments {
  url?: NodePath;
  body?: NodePath;
  options?: NodePath;
}

function argumentsOf(call: CodeCall, name: string): HttpArguments {
  if (call.program.grammar === PYTHON) {
    const { options } = call;
    const url = options?.get('url') ?? call.argument(WITH_METHOD.includes(name) ? 1 : 0, 'url');
    return { url, options, body: options?.get('json') ?? serializedIn(call, firstOf(options, ['data', 'content'])) };
  }
  const [url, second] = [call.argument(0, 'url'), call.objectArgument(1)];
  if (name === 'fetch') return { url, options: second, body: serializedIn(call, second?.get('body')) };
  return name === 'post' ? { url, body: second } : {};
}

function headersOf({ importedName = [], names }: CodeCall, options: NodePath | undefined): RequestHeader[] | undefined {
  const headers = options?.get('headers');
  const isPlain = MODULES.includes(importedName[0] ?? '') || names.join() === 'fetch';
  if (!isPlain || !headers?.isObject || headers.isOpen || options?.isOpen) return undefined;
  return headers.members.map(({ key, name }) => ({ name: key.toLowerCase(), value: name }));
}

function callSiteOf(call: CodeCall, { url: at, body, options }: HttpArguments, matrix: Matrix): CallSite | undefined {
  const text = at && body?.isObject ? stringValueOf(call.program, at) : undefined;
  const endpoint = text && endpointAt(text.value);
  if (!at || !body || !text || !endpoint) return undefined;
  if (!matrix.dialectAt(text.value) && !MODEL_PATH.test(text.value)) return undefined;
  if (!body.find(PROTOCOLS[endpoint.adapter].request.conversation.key)) return undefined;
  const url: NamedValue = urlIn(call.program, at);
  const written = body.get('model');
  const inUrl = endpoint.model === undefined || isPlaceholder(endpoint.model) ? undefined : endpoint.model;
  return {
    ...requestCallSite(body, endpoint.adapter, { ...url, at: urlHere(call, at, url) }),
    model: written && !endpoint.model ? modelIn(call, written) : modelBehind(at, inUrl, text.isDefault),
    headers: headersOf(call, options),
    isThirdParty: true,
    isUrlWhole: true,
  };
}

/** Most code that posts JSON calls no model, so a file is parsed only if it has the end of an endpoint's URL. */
const ENDPOINT = matching(
  '/(?:chat/completions|messages|responses|v2/chat|converse|generation)\\b|[gG]enerateContent|:11434',
);

export const httpCall: Extractor = {
  id: 'http-call',
  languages: ['python', 'javascript'],
  keywords: [[ENDPOINT, word('messages', 'input', 'contents'), called(...FUNCTIONS), word('model', 'contents')]],
  vocabulary: { readOnlyFunctions: FUNCTIONS },
  call(call, { matrix }): CallSite | undefined {
    const name = call.names.at(-1) ?? '';
    return FUNCTIONS.includes(name) ? callSiteOf(call, argumentsOf(call, name), matrix) : undefined;
  },
};
