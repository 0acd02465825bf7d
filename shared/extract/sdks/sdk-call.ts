import type { SyntaxNode } from '@lezer/common';
import { type CallSite, type Layer, type RequestHeader, wireLayer } from '../../calls/call-site';
import { PROTOCOLS } from '../../protocols/registry';
import type { RequestProtocol } from '../../protocols/request-protocol';
import type { CodeCall } from '../../syntax/code/call';
import type { Program } from '../../syntax/code/program';
import { PYTHON } from '../../syntax/languages/python';
import type { NodePath } from '../../syntax/node-path';
import { modelIn } from '../code-values';
import type { Extractor } from '../extractor';
import { headersIn } from '../http/headers';
import { requestCallSite } from '../http/request-body';
import { called, member, word } from '../keywords';
import { clientOf, mayAddHeaders } from './client';
import {
  BETA,
  BETAS,
  METHODS,
  MODIFIERS,
  OFFICIAL_SDKS,
  RESOURCES,
  type SdkAdapter,
  STREAM_METHOD,
} from './official-sdks';
import { rejectedKeywords, takesKeyword } from './python-keywords';
import { EXTRA_BODY, SIGNATURES } from './python-signatures';

/** The protocol of `client.beta.messages.create`, and the expression for its client. */
function resourceOf(call: CodeCall): { adapter: SdkAdapter; receiver: SyntaxNode } | undefined {
  const { names } = call;
  if (!METHODS.includes(names.at(-1) ?? '')) return undefined;
  const lengthBefore = (end: number): number =>
    names.slice(0, end).findLastIndex((name, index) => index === 0 || !MODIFIERS.includes(name)) + 1;
  const end = lengthBefore(names.length - 1);
  const resource = RESOURCES.find(({ path }) => path.every((name, index) => names[end - path.length + index] === name));
  const receiver = resource && call.calleePrefix(lengthBefore(end - resource.path.length));
  return receiver && { adapter: resource.adapter, receiver };
}

const importsOfficialSdk = ({ imports }: Program): boolean =>
  [...imports.values()].some(([name = '']) => OFFICIAL_SDKS.some(({ packages }) => packages.includes(name)));

/** The headers that the SDK sends, unless the call may add others: JavaScript takes those in a second argument. */
function headersOf(call: CodeCall, root: NodePath, protocol: RequestProtocol): RequestHeader[] | undefined {
  const betas = root.get(BETAS.option);
  if (mayAddHeaders(root) || call.argument(1, 'options') || (betas && !betas.isList)) return undefined;
  const named = (betas?.items ?? []).map(({ name }) => ({ name: BETAS.header, value: name }));
  return headersIn(protocol.headers)?.concat(named);
}

export const sdkCall: Extractor = {
  id: 'sdk-call',
  languages: ['python', 'javascript'],
  keywords: [
    [
      member(
        RESOURCES.map(({ path }) => path.at(-1) as string),
        [...METHODS, ...MODIFIERS],
      ),
      called(...METHODS),
      word('model'),
    ],
  ],
  vocabulary: { readOnlyFunctions: [...METHODS, ...OFFICIAL_SDKS.flatMap(({ clients }) => clients)] },
  call(call, { matrix }): CallSite | undefined {
    const resource = resourceOf(call);
    const root = resource && call.options;
    const client = resource && root?.find('model') && clientOf(call, resource.receiver);
    if (!resource || !root || !client) return undefined;
    const isStreamed = call.names.at(-1) === STREAM_METHOD;
    const model = root.get('model');
    const protocol = PROTOCOLS[resource.adapter].request;
    const cloud = client.sdk?.isCloud ? { value: client.sdk.dialect } : undefined;
    const site: CallSite = {
      ...requestCallSite(root, resource.adapter, client.url),
      model: model && modelIn(call, model),
      dialect: cloud,
      baseUrl: cloud ? undefined : client.urlAt && { at: client.urlAt, adds: protocol.pathFor('', false) },
      headers: client.hasUsualHeaders ? headersOf(call, root, protocol) : undefined,
      isThirdParty: true,
      isStreamed,
      defaultDialect: client.isDefaultHost ? client.sdk?.dialect : undefined,
    };
    if (call.program.grammar !== PYTHON) return site;
    const method = { signature: SIGNATURES[resource.adapter], isBeta: call.names.includes(BETA), isStreamed };
    const takes = (key: string): boolean => takesKeyword(method, key);
    const extra: Layer = { ...wireLayer(root, EXTRA_BODY), takes: (key) => !takes(key) };
    const isOfficial = client.sdk !== undefined || (!client.mayBeWrapped && importsOfficialSdk(call.program));
    return {
      ...site,
      layers: [extra, { ...wireLayer(root), takes, skips: (key) => key === EXTRA_BODY }],
      droppedOptions: isOfficial
        ? ({ capabilities }) =>
            rejectedKeywords(root, { ...method, extra }, client.sdk !== undefined, capabilities, matrix)
        : undefined,
    };
  },
};
