import { defineMessages } from '../../base/message';
import {
  type CallSite,
  type DroppedOption,
  type Layer,
  type NamedValue,
  named,
  wireLayer,
} from '../../calls/call-site';
import type { Matrix, ResolvedCapabilities } from '../../catalog/matrix';
import { needsBudget } from '../../catalog/matrix';
import { type Binding, bind, bindEffortOrOff, bindSwitch } from '../../protocols/binding';
import type { AdapterId } from '../../protocols/registry';
import { endpointAt, PROTOCOLS } from '../../protocols/registry';
import { isProtocolField } from '../../protocols/request-protocol';
import type { NodePath } from '../../syntax/node-path';
import type { Extractor } from '../extractor';
import { key } from '../keywords';
import { withoutProvider } from '../model-names';
import { renamed } from '../option-tables';
import { baseUrlOf, bindBudgets, CHAT, type Provider, SDK_PATHS, typedLayer } from './providers';

const messages = defineMessages('litellm', {
  dependsOnVersion: 'What LiteLLM sends for this option depends on its version.',
  mayDrop: 'LiteLLM may drop the option instead, depending on its version and on `drop_params`.',
  mayBridge: 'LiteLLM may send a call with tools to the Responses API instead, depending on its version.',
  mayWithhold:
    'LiteLLM may reject or drop `{key}` for this model, depending on its version. Put it in `extra_body`, which is always sent.',
});

interface LiteLlmProvider extends Provider {
  /** LiteLLM knows this maker's ids without a prefix. */
  needsNoPrefix?: boolean;
  /** Every version forwards the effort as it is. */
  forwardsEffort?: boolean;
  /** Some versions do not pass the effort on. */
  mayWithholdEffort?: boolean;
  /** It turns the effort `none` into the vendor's off switch. */
  switchesByEffort?: boolean;
  /** Some versions drop what the model refuses, without being told to. */
  mayDrop?: boolean;
  /** Some versions send a call with tools to Responses. */
  mayBridgeTools?: boolean;
  /** It replaces `tool_choice: required` by a message. */
  emulatesRequired?: boolean;
}

/** The providers that LiteLLM treats in a way of its own. The catalogue has the names of all of them. */
const PROVIDERS = new Map(
  Object.entries<LiteLlmProvider>({
    openai: { needsNoPrefix: true, forwardsEffort: true, mayBridgeTools: true },
    'openai/responses': { dialect: 'openai', adapter: 'openai-responses' },
    custom_openai: {},
    deepseek: { switchesByEffort: true },
    moonshot: { mayDrop: true, emulatesRequired: true },
    dashscope: { mayWithholdEffort: true },
    openrouter: { forwardsEffort: true },
    anthropic: { adapter: 'anthropic-messages', needsNoPrefix: true },
    gemini: { adapter: 'gemini' },
    ollama: { adapter: 'ollama-chat' },
    ollama_chat: { adapter: 'ollama-chat' },
  }),
);

const PREFIX_AND_ID = /^(?:(openai\/responses|[^/]+)\/(?:(?<=^bedrock\/)(?:converse|invoke)\/)?)?([^*]+)$/;
const EFFORT = 'reasoning_effort';
const VERSIONED = messages.dependsOnVersion();
const MAY_DROP = messages.mayDrop();
const MAY_BRIDGE = messages.mayBridge();

/** OpenAI's parameters, which LiteLLM translates for every provider. */
const COMMON = PROTOCOLS[CHAT].request.capabilities.bindings.filter(({ path }) => path[0] !== EFFORT);
const TRANSLATED = new Set([EFFORT, 'max_output_tokens', ...COMMON.map(({ path }) => path[0])]);
const BUDGETS = [
  ['low', 1024],
  ['medium', 2048],
  ['high', 4096],
] as const;
const OFF = bind('mode', EFFORT, {
  values: { disabled: 'none' },
  also: [['disable', 'disabled']],
  otherValues: 'accepted',
});

function effortBindings(provider: LiteLlmProvider, capabilities: ResolvedCapabilities): Binding[] {
  const { adapter, budget } = capabilities;
  if (adapter === 'gemini') {
    const manual = [
      bindSwitch('thinking.type', 'enabled', 'disabled', { otherValues: 'accepted' }),
      bind('budget', 'thinking.budget_tokens', {
        also: [
          [0, 'default'],
          [-1, 'default'],
        ],
      }),
    ];
    return budget ? [OFF, bindBudgets(EFFORT, BUDGETS), ...manual] : [OFF];
  }
  if (adapter === 'anthropic-messages') {
    return needsBudget(capabilities)
      ? [bindBudgets(EFFORT, BUDGETS, ['none'])]
      : [
          bind('effort', EFFORT, {
            turnsOn: true,
            also: [
              ['none', 'default'],
              ['minimal', 'low'],
            ],
          }),
        ];
  }
  return provider.switchesByEffort
    ? bindEffortOrOff(EFFORT)
    : renamed(capabilities, { [EFFORT]: EFFORT, 'reasoning.effort': EFFORT });
}

/** The effort may also be an object, as on Responses. */
const inEitherForm = (bindings: Binding[]): Binding[] => [
  ...bindings,
  ...bindings.filter(({ path }) => path[0] === EFFORT).map((binding) => ({ ...binding, path: [EFFORT, 'effort'] })),
];

function layersOf(params: NodePath, provider: LiteLlmProvider, adapter: AdapterId, dropsParams: boolean): Layer[] {
  const dropped = new Set(params.get('additional_drop_params')?.items.map(({ text }) => text));
  if (provider.emulatesRequired && params.get('tool_choice')?.text === 'required') dropped.add('tool_choice');
  const skips = (key: string): boolean => dropped.has(key);
  const bridging = provider.mayBridgeTools && adapter === CHAT && params.get('tools') ? MAY_BRIDGE : undefined;
  const caveat = bridging ?? (dropsParams || provider.mayDrop ? MAY_DROP : undefined);
  const typed = [
    {
      ...typedLayer(
        params,
        [],
        (capabilities) => inEitherForm(effortBindings(provider, capabilities)),
        provider.forwardsEffort ? caveat : VERSIONED,
      ),
      skips,
    },
    { ...typedLayer(params, [], () => COMMON, caveat), skips },
  ];
  if (adapter === 'gemini') return typed;
  // Any other key goes to the vendor as it is written.
  const rest: Layer = { ...wireLayer(params), caveat, skips: (key) => skips(key) || TRANSLATED.has(key) };
  if (adapter === 'anthropic-messages') {
    // It rewrites the tools, the messages and the other fields of Chat Completions.
    const isRewritten = (key: string): boolean => isProtocolField(PROTOCOLS[CHAT].request, key) || skips(key);
    return [...typed, { ...rest, caveat: VERSIONED, skips: (key) => isRewritten(key) || TRANSLATED.has(key) }];
  }
  return [
    extraBodyOf(params),
    ...typed,
    { ...rest, skips: (key) => key === 'extra_body' || rest.skips?.(key) === true },
  ];
}

const extraBodyOf = (params: NodePath): Layer => ({
  ...wireLayer(params, 'extra_body'),
  takes: (key) => !TRANSLATED.has(key),
});

/** LiteLLM passes these on only where its version knows that the provider has them. */
function maybeWithheld(params: NodePath, keys: string[]): DroppedOption[] {
  const allowed = params.get('allowed_openai_params')?.items.map(({ text }) => text) ?? [];
  return keys.flatMap((key): DroppedOption[] => {
    const at = allowed.includes(key) ? undefined : params.get(key);
    return at
      ? [{ at, outcome: 'harmless', message: messages.mayWithhold({ key }), belongsIn: extraBodyOf(params) }]
      : [];
  });
}

function providerOf(prefix: string | undefined, id: string, matrix: Matrix): LiteLlmProvider | undefined {
  const name = prefix ?? matrix.makerOf(id)?.names?.litellm?.[0];
  const [host, own] = [matrix.dialectNamed('litellm', name), PROVIDERS.get(name ?? '')];
  if (prefix === undefined ? !own?.needsNoPrefix : !host && !own) return undefined;
  // On a cloud, LiteLLM translates the options as it does for the model's maker.
  const maker = host?.resells && matrix.offering(host, id)?.upstream?.dialect;
  const makers = PROVIDERS.get(maker?.names?.litellm?.[0] ?? '');
  return { dialect: host?.id, ...(makers && host?.endpoints[makers.adapter ?? CHAT] ? makers : own) };
}

/** `litellm_credential_name` may bring the URL. If the file does not define that name, the URL is unknown. */
function urlOf(params: NodePath, config: NodePath): NodePath | undefined {
  const own = params.get('api_base') ?? params.get('base_url');
  const name = params.get('litellm_credential_name');
  if (own || !name) return own;
  const credential = config
    .get('credential_list')
    ?.items.find((each) => each.get('credential_name')?.text === name.text);
  return credential ? credential.get('credential_values', 'api_base') : name;
}

/** One call of LiteLLM, whose parameters are the same in its config and in code. */
export interface LiteLlmCall {
  params: NodePath;
  model?: NamedValue;
  /** Set when a base URL is given. */
  url?: NamedValue;
  dropsParams: boolean;
}

export function liteLlmCallSite(call: LiteLlmCall, matrix: Matrix): CallSite | undefined {
  const { params, model, dropsParams } = call;
  const [, written, id] = PREFIX_AND_ID.exec(model?.value ?? '') ?? [];
  if (!model || !id) return undefined;
  const provider = providerOf(params.get('custom_llm_provider')?.text ?? written, id, matrix);
  const usual = matrix.dialect(provider?.dialect);
  // A cloud's URL only chooses the account and the region, and a local server's may be anything.
  const url = usual?.resells || usual?.kind === 'local' ? undefined : call.url;
  const host = url && url.value !== '' ? matrix.dialectAt(url.value ?? '') : usual;
  if (!provider || !host) return undefined;
  // LiteLLM sends a Responses-only model to `/responses` without being told.
  const adapter =
    matrix.familiesOf(host, id).find(({ nowhereElse }) => nowhereElse)?.adapters?.[0] ?? provider.adapter ?? CHAT;
  const withheld = host.id !== provider.dialect || provider.mayWithholdEffort ? [EFFORT, 'thinking'] : ['thinking'];
  // Only for OpenAI does LiteLLM add the endpoint to a URL that already ends in it.
  const addsPath = provider.dialect === 'openai' || !endpointAt(url?.value ?? '');
  return {
    kind: 'options',
    isThirdParty: true,
    root: params,
    adapter: { value: adapter },
    dialect: { value: host.id },
    url,
    baseUrl: addsPath && !url?.at?.isImported ? baseUrlOf(url?.at, adapter, SDK_PATHS) : undefined,
    model: withoutProvider(model, id),
    layers: layersOf(params, provider, adapter, dropsParams),
    droppedOptions: adapter === CHAT ? () => maybeWithheld(params, withheld) : undefined,
  };
}

function entryOf(params: NodePath, config: NodePath): LiteLlmCall {
  const dropsParams = (params.get('drop_params') ?? config.get('litellm_settings', 'drop_params'))?.scalar === true;
  return { params, model: named(params.get('model')), url: named(urlOf(params, config)), dropsParams };
}

export const litellm: Extractor = {
  id: 'litellm',
  languages: ['json', 'yaml'],
  keywords: [[key('litellm_params')]],
  object(object, { matrix }): CallSite[] | undefined {
    const entries = object.find('model_list')?.items.flatMap((entry) => entry.get('litellm_params') ?? []);
    if (!entries?.length) return undefined;
    return entries.flatMap((params) => liteLlmCallSite(entryOf(params, object), matrix) ?? []);
  },
};
