import { foldCase } from '../../base/did-you-mean';
import { type CallSite, type NamedValue, wireLayer } from '../../calls/call-site';
import { readAsOtherDialect } from '../../calls/other-dialects';
import { adaptersOf, type Matrix } from '../../catalog/matrix';
import { DEBUG_LOG } from '../../protocols/model-calls';
import type { AdapterId } from '../../protocols/registry';
import { ADAPTER_IDS, endpointAt, PROTOCOLS } from '../../protocols/registry';
import { hasAny } from '../../protocols/request-protocol';
import { isPlaceholder, NodePath } from '../../syntax/node-path';
import type { Extractor } from '../extractor';
import { key } from '../keywords';

const DETECTION_ORDER = ADAPTER_IDS.toSorted(
  (a, b) => PROTOCOLS[a].request.detectionOrder - PROTOCOLS[b].request.detectionOrder,
);
const PROTOCOL_KEYS = new Set(
  Object.values(PROTOCOLS).flatMap(({ request: { fields, conversation, capabilities } }) =>
    [
      'model',
      'extra_body',
      conversation.key,
      ...fields,
      ...capabilities.bindings.map(({ path }) => path[0] as string),
    ].map(foldCase),
  ),
);

const REQUESTS = Object.values(PROTOCOLS).map(({ request }) => request);
const MODEL_KEYS = ['model', 'modelId'];
const CONVERSATION_KEYS = [...new Set(REQUESTS.map(({ conversation }) => conversation.key))];
const LIST_KEYS = REQUESTS.flatMap(({ conversation }) => conversation.listKey ?? []);
/** The keys under which a body stands beside its URL. */
const BODY_KEYS = ['body', DEBUG_LOG.body];

/** Endpoints that take a `model` with an `input` or `messages` too, and give them another meaning. */
const OTHER_API =
  /\/(?:interactions|conversations|embeddings?|embed|moderations|rerank|speech|generations?|classifications|runs)\/?(?:[?#]|$)/;

/** Every request has this, even when its URL already tells the protocol. */
export const REQUEST_KEY = key(...MODEL_KEYS, ...CONVERSATION_KEYS);

const modelIn = (body: NodePath): NodePath | undefined => MODEL_KEYS.map((name) => body.get(name)).find(Boolean);

function holdsTurns(body: NodePath, adapter: AdapterId, isKnownModel: boolean): boolean {
  const { conversation, lookalikeKeys = [] } = PROTOCOLS[adapter].request;
  if (hasAny(body, lookalikeKeys)) return false;
  const { key, listKey } = conversation;
  const list = listKey ? body.get(key, listKey) : body.get(key);
  if (list && hasAny(list, LIST_KEYS)) return false;
  // An embedding or a moderation request has a model and an input too.
  if (list?.node.kind !== 'array') return list !== undefined && isKnownModel;
  const [first] = list.node.items;
  return first ? hasAny(new NodePath(body.tree, first), ['role', 'type', 'parts']) : modelIn(body) !== undefined;
}

function adapterByShape(body: NodePath, matrix: Matrix, url: string | undefined): AdapterId | undefined {
  const maker = matrix.makerOf(modelIn(body)?.name ?? '');
  const fitting = DETECTION_ORDER.filter((adapter) => holdsTurns(body, adapter, maker !== undefined));
  const evident = fitting.filter((adapter) => PROTOCOLS[adapter].request.isEvident(body));
  const dialect = (url === undefined ? undefined : matrix.dialectAt(url)) ?? maker;
  const served = (dialect ? adaptersOf(dialect) : []).filter((adapter) => fitting.includes(adapter));
  const adapter = served.find((each) => evident.includes(each)) ?? evident[0] ?? served[0] ?? fitting.at(-1);
  const needsModel = adapter && !PROTOCOLS[adapter].request.isAddressed;
  return (needsModel ? modelIn(body) : adapter && evident.includes(adapter)) ? adapter : undefined;
}

/** A saved chat or a test fixture has a model and messages too, among fields that no request has. */
function isMostlyRequest(body: NodePath, matrix: Matrix): boolean {
  const members = body.members;
  const others = members.filter(
    (at) => !PROTOCOL_KEYS.has(foldCase(at.key)) && !readAsOtherDialect(matrix, [at.key], at),
  );
  return !body.find('id') && others.length * (body.parent ? 3 : 2) < members.length;
}

export function requestCallSite(body: NodePath, adapter: AdapterId, url: NamedValue | undefined): CallSite {
  const inUrl = endpointAt(url?.value ?? '')?.model;
  const model = PROTOCOLS[adapter].request.isAddressed
    ? modelIn(body)?.name?.replace(/^models\//, '')
    : modelIn(body)?.name;
  const urlModel =
    inUrl === undefined ? undefined : { value: isPlaceholder(inUrl) ? undefined : inUrl, span: url?.span };
  const extras = body.key === DEBUG_LOG.body ? body.parent?.get(DEBUG_LOG.extras) : undefined;
  return {
    kind: 'request',
    root: body,
    adapter: { value: adapter },
    model: urlModel ?? (modelIn(body) && { value: model, at: modelIn(body) }),
    url,
    layers: extras ? [wireLayer(extras), wireLayer(body)] : [wireLayer(body)],
  };
}

export const requestBody: Extractor = {
  id: 'request-body',
  languages: ['json', 'jsonl', 'yaml'],
  keywords: [
    [key(...MODEL_KEYS), key(...CONVERSATION_KEYS)],
    // The model of these protocols is in the URL.
    ...REQUESTS.flatMap(({ conversation, distinctKeys }) =>
      distinctKeys ? [[key(conversation.key), key(...distinctKeys)]] : [],
    ),
    [key('url'), key(...BODY_KEYS), REQUEST_KEY],
    [(_, { url }) => url !== undefined, REQUEST_KEY],
  ],
  object(object, context): CallSite[] | undefined {
    // A line of a batch file, or a recorded call, has its URL beside its body.
    const beside = BODY_KEYS.includes(object.key) ? object.parent?.get('url')?.text : undefined;
    const isAddressed = beside !== undefined || (!object.parent && context.url !== undefined);
    const url = beside === undefined || (beside.startsWith('/') && context.url) ? context.url : { value: beside };
    const adapter = isAddressed ? (endpointAt(beside ?? '') ?? endpointAt(url?.value ?? ''))?.adapter : undefined;
    if (adapter) {
      const isBody =
        object.find(PROTOCOLS[adapter].request.conversation.key) || (modelIn(object) && !object.find('id'));
      const headers = object.parent ? undefined : context.headers;
      return isBody ? [{ ...requestCallSite(object, adapter, url), headers }] : undefined;
    }
    if (!hasAny(object, CONVERSATION_KEYS) || OTHER_API.test(url?.value ?? '')) return undefined;
    const byShape = adapterByShape(object, context.matrix, url?.value);
    if (!byShape || !isMostlyRequest(object, context.matrix)) return undefined;
    return [{ ...requestCallSite(object, byShape, url), isKnownByShape: url === undefined }];
  },
};
