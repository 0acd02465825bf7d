import type { SyntaxNode } from '@lezer/common';
import { defineMessages } from '../../base/message';
import { type CallSite, type DroppedOption, type Layer, wireLayer } from '../../calls/call-site';
import { readAsOtherDialect } from '../../calls/other-dialects';
import type { Matrix } from '../../catalog/matrix';
import type { AdapterId } from '../../protocols/registry';
import { PROTOCOLS } from '../../protocols/registry';
import { isProtocolField } from '../../protocols/request-protocol';
import type { CodeCall } from '../../syntax/code/call';
import type { Program } from '../../syntax/code/program';
import { PYTHON } from '../../syntax/languages/python';
import type { NodePath } from '../../syntax/node-path';
import type { Extractor } from '../extractor';
import { requestCallSite } from '../http/request-body';
import { called, member, word } from '../keywords';
import { type Client, clientOf } from './client';
import {
  COMMON_EXTRA_FIELDS,
  EXTRA_BODY,
  METHODS,
  MODIFIERS,
  OFFICIAL_SDKS,
  RESOURCES,
  STREAM_METHOD,
} from './official-sdks';

const messages = defineMessages('python-sdk', {
  needsExtraBody:
    'The official Python SDK has no keyword argument `{key}`, so the call raises a TypeError. Pass it in `extra_body`.',
  needsOtherField:
    'The official Python SDK has no keyword argument `{key}`, so the call raises a TypeError. Use this endpoint’s own field.',
});

/** Python's SDKs take only their protocol's fields as keywords. */
function rejectedKeywords(root: NodePath, extra: Layer, client: Client, matrix: Matrix): CallSite['droppedOptions'] {
  return ({ capabilities }) =>
    root.members.flatMap((at): DroppedOption[] => {
      if (at.key === EXTRA_BODY || isProtocolField(PROTOCOLS[capabilities.adapter].request, at.key)) return [];
      const other = readAsOtherDialect(matrix, [at.key], at);
      const isRead =
        capabilities.ownFields?.includes(at.key) || capabilities.bindings.some(({ path }) => path[0] === at.key);
      if (!other && !isRead && !COMMON_EXTRA_FIELDS.includes(at.key)) return [];
      const isMisnamed =
        other !== undefined && !isRead && (capabilities.dialect !== matrix.generic || 'max_tokens' in other.requested);
      return [
        {
          at,
          outcome: client.sdk ? 'refused' : 'possibly-refused',
          message: (isMisnamed ? messages.needsOtherField : messages.needsExtraBody)({ key: at.key }),
          ...(isMisnamed ? { requested: other.requested } : { belongsIn: extra }),
        },
      ];
    });
}

/** The protocol of `client.beta.messages.create`, and the expression for its client. */
function resourceOf(call: CodeCall): { adapter: AdapterId; receiver: SyntaxNode } | undefined {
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
  readOnlyFunctions: [...METHODS, ...OFFICIAL_SDKS.flatMap(({ clients }) => clients)],
  call(call, { matrix }): CallSite | undefined {
    const resource = resourceOf(call);
    const root = resource && call.options;
    const client = resource && root?.find('model') && clientOf(call, resource.receiver);
    if (!resource || !root || !client) return undefined;
    const site: CallSite = {
      ...requestCallSite(root, resource.adapter, client.url),
      isThirdParty: true,
      isStreamed: call.names.at(-1) === STREAM_METHOD,
      defaultDialect: client.isDefaultHost ? client.sdk?.dialect : undefined,
    };
    if (call.program.grammar !== PYTHON) return site;
    const takes = (key: string): boolean => isProtocolField(PROTOCOLS[resource.adapter].request, key);
    const extra: Layer = { ...wireLayer(root, EXTRA_BODY), takes: (key) => !takes(key) };
    const isOfficial = client.sdk !== undefined || (!client.mayBeWrapped && importsOfficialSdk(call.program));
    return {
      ...site,
      layers: [extra, { ...wireLayer(root), takes, skips: (key) => key === EXTRA_BODY }],
      droppedOptions: isOfficial ? rejectedKeywords(root, extra, client, matrix) : undefined,
    };
  },
};
