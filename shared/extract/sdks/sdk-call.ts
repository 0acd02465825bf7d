import type { SyntaxNode } from '@lezer/common';
import { defineMessages } from '../../base/message';
import { type CallSite, type DroppedOption, type Layer, type NamedValue, wireLayer } from '../../calls/call-site';
import { readAsOtherDialect } from '../../calls/other-dialects';
import type { Matrix } from '../../catalog/matrix';
import type { AdapterId } from '../../protocols/registry';
import { PROTOCOLS } from '../../protocols/registry';
import { isProtocolField } from '../../protocols/request-protocol';
import { childrenOf, Program } from '../../syntax/code/program';
import { JAVASCRIPT, TYPESCRIPT } from '../../syntax/languages/javascript';
import { PYTHON } from '../../syntax/languages/python';
import { NodePath } from '../../syntax/node-path';
import type { ExtractContext } from '../extractor';
import { requestCallSite } from '../http/request-body';

const messages = defineMessages('python-sdk', {
  needsExtraBody:
    'The official Python SDK has no keyword argument `{key}`, so the call raises a TypeError. Pass it in `extra_body`.',
  needsOtherField:
    'The official Python SDK has no keyword argument `{key}`, so the call raises a TypeError. Use this endpoint’s own field.',
});

const METHOD =
  /^(.+?)(?:\.beta)?(?:\.with_\w+_response)?\.(chat\.completions|responses|messages)(?:\.with_\w+_response)?\.(create|stream|parse)$/s;
const ADAPTERS: Record<string, AdapterId> = {
  'chat.completions': 'openai-completions',
  responses: 'openai-responses',
  messages: 'anthropic-messages',
};
const CLIENT = /(?:^|\.)(?:Async)?(OpenAI|Anthropic)$/;
const ONLY_READS = /\b(?:create|stream|parse|OpenAI|Anthropic|print|log|dumps|stringify)\s*\($/;
// A copy of a client has the same host, unless it is given another.
const SAME_HOST = /\.with_?options\((?![^()]*base_?url)[^()]*\)$/i;
const EXTRA_BODY = 'extra_body';
const URL_KEYS = ['base_url', 'baseURL'];
const IMPORTS_LENGTH = 5000;
const MAX_CALLEE_LENGTH = 2000;

interface Client {
  /** `openai` or `anthropic`, when the constructor was seen. */
  sdk?: string;
  url?: NamedValue;
  isDefaultHost?: boolean;
  /** A function made it, which may have wrapped it to take other keywords. */
  mayBeWrapped?: boolean;
}

function calleeOf(program: Program, call: SyntaxNode): SyntaxNode | undefined {
  const callee = childrenOf(call).find(({ name }) => name !== 'new');
  return callee && program.unwrapped(callee);
}

function constructorOf(program: Program, name: string, call: SyntaxNode): SyntaxNode | undefined {
  let inner = calleeOf(program, call);
  while (inner?.name === 'MemberExpression') inner = inner.firstChild ?? undefined;
  const inline = inner && name.endsWith(')') ? program.unwrapped(inner) : undefined;
  // `(client as any)` is still the client.
  const made = inline?.getChild('ArgList') ? inline : program.assigned(inline ? program.source(inline) : name, call);
  return made?.getChild('ArgList') ? made : undefined;
}

function urlIn({ name, isOverridable, tree, written }: NodePath): NamedValue {
  const fallback = /https?:\/\/[\w.:-]+[\w./-]*(?=["'`])/.exec(tree.text.slice(written.start, written.end))?.[0];
  return { value: isOverridable ? undefined : name, fallback };
}

/** The URL of `client.base_url = …`. It can be read only if it is the one such assignment, and comes first. */
function reassignedUrl(program: Program, client: string, call: SyntaxNode): NamedValue | undefined {
  const property = URL_KEYS.map((key) => `${client}.${key}`).find((name) => program.isAssigned(name));
  if (!property) return undefined;
  const value = program.assigned(property, call);
  return value && value.to < call.from ? { value: new NodePath(program.tree, program.valueOf(value)).name } : {};
}

/** The SDK's own name for a class that the file imports under another. Imports stand at the top. */
function importedAs(name: string, text: string): string {
  if (!/^\w+$/.test(name) || CLIENT.test(name)) return name;
  const pattern = new RegExp(
    `\\b(\\w+) as ${name}\\b|import ${name}\\b[^;\\n]* from ["'](openai|@anthropic-ai/sdk)["']`,
  );
  const [, renamed, module] = pattern.exec(text.slice(0, IMPORTS_LENGTH)) ?? [];
  return renamed ?? (module ? (module === 'openai' ? 'OpenAI' : 'Anthropic') : name);
}

/** Nothing when it is another SDK's client, which has its own keywords and its own host. */
function clientOf(program: Program, receiver: string, call: SyntaxNode): Client | undefined {
  const client = receiver.replace(SAME_HOST, '');
  const made = constructorOf(program, client, call);
  const callee = made && calleeOf(program, made);
  const name = callee ? program.source(callee) : '';
  const sdk = CLIENT.exec(importedAs(name, program.tree.text))?.[1]?.toLowerCase();
  if (!sdk && /(?:^|\.)[A-Z]\w*$/.test(name)) return undefined;
  const reassigned = reassignedUrl(program, client, call);
  if (!made || !sdk) return { url: reassigned, mayBeWrapped: made !== undefined };
  const options = program.optionsOf(made);
  const [given] = URL_KEYS.flatMap((key) => options?.get(key) ?? []);
  const url = reassigned ?? (given && urlIn(given));
  return { sdk, url, isDefaultHost: !url && !options?.isOpen };
}

/** Python's SDKs take only their protocol's fields as keywords. */
function refusedKeywords(root: NodePath, extra: Layer, client: Client, matrix: Matrix): CallSite['droppedOptions'] {
  return ({ capabilities }) =>
    root.members.flatMap((at): DroppedOption[] => {
      if (at.key === EXTRA_BODY || isProtocolField(PROTOCOLS[capabilities.adapter].request, at.key)) return [];
      const foreign = readAsOtherDialect(matrix, [at.key], at);
      const isRead =
        capabilities.ownFields?.includes(at.key) || capabilities.bindings.some(({ path }) => path[0] === at.key);
      if (!foreign && !isRead && at.key !== 'top_k') return [];
      const isMisnamed =
        foreign !== undefined &&
        !isRead &&
        (capabilities.dialect !== matrix.generic || 'max_tokens' in foreign.requested);
      return [
        {
          at,
          outcome: client.sdk ? 'refused' : 'possibly-refused',
          message: (isMisnamed ? messages.needsOtherField : messages.needsExtraBody)({ key: at.key }),
          ...(isMisnamed ? { requested: foreign.requested } : { belongsIn: extra }),
        },
      ];
    });
}

function callSiteOf(program: Program, call: SyntaxNode, matrix: Matrix): CallSite | undefined {
  const callee = calleeOf(program, call);
  if (!callee || callee.to - callee.from > MAX_CALLEE_LENGTH) return undefined;
  const [, receiver, resource = '', method] =
    METHOD.exec(program.source(callee).replace(/[\s\\]|[?!](?=\.)/g, '')) ?? [];
  const root = receiver === undefined ? undefined : program.optionsOf(call);
  const client = root?.find('model') && clientOf(program, receiver as string, call);
  if (!root || !client) return undefined;
  const adapter = ADAPTERS[resource] as AdapterId;
  const site: CallSite = {
    ...requestCallSite(root, adapter, client.url),
    isThirdParty: true,
    isStreamed: method === 'stream',
    defaultDialect: client.isDefaultHost ? client.sdk : undefined,
  };
  if (program.grammar !== PYTHON) return site;
  const takes = (key: string): boolean => isProtocolField(PROTOCOLS[adapter].request, key);
  const extra: Layer = { ...wireLayer(root, EXTRA_BODY), takes: (key) => !takes(key) };
  const isOfficial =
    client.sdk !== undefined || /^[ \t]*(?:from|import) (?:openai|anthropic)\b/m.test(program.tree.text);
  return {
    ...site,
    layers: [extra, { ...wireLayer(root), takes, skips: (key) => key === EXTRA_BODY }],
    droppedOptions: isOfficial && !client.mayBeWrapped ? refusedKeywords(root, extra, client, matrix) : undefined,
  };
}

/** The calls of the OpenAI and Anthropic SDKs in a source file. */
export function sdkCalls(
  text: string,
  language: 'python' | 'javascript',
  { filename, matrix }: ExtractContext,
): CallSite[] {
  const script = /\.[cm]?ts$/i.test(filename) ? TYPESCRIPT : JAVASCRIPT;
  const program = new Program(text, language === 'python' ? PYTHON : script, ONLY_READS);
  return program.calls.flatMap((call) => callSiteOf(program, call, matrix) ?? []);
}
