import { defineMessages } from '../../base/message';
import { type CallSite, type DroppedOption, type Layer, named, wireLayer } from '../../calls/call-site';
import { readAsOtherDialect } from '../../calls/other-dialects';
import type { Matrix, ResolvedCapabilities } from '../../catalog/matrix';
import { type Binding, bind, bindSwitch } from '../../protocols/binding';
import { hasAny } from '../../protocols/request-protocol';
import type { NodePath } from '../../syntax/node-path';
import type { Extractor } from '../extractor';
import { isConfigSized, key } from '../keywords';
import {
  baseUrlOf,
  bindBudgets,
  CHAT,
  hostOf,
  modelOnlySite,
  type Provider,
  typedLayer,
  UNVERSIONED_PATHS,
} from './providers';

const messages = defineMessages('continue', {
  dependsOnVersion: 'What Continue sends for this option depends on its version.',
  offIgnored:
    'Continue ignores `reasoning: false` for the provider "{provider}", so thinking stays enabled. Put the vendor’s own field in `{extra}`.',
  offUnsupported:
    'Continue ignores `reasoning: false` for the provider "{provider}", and this model does not support disabling thinking. Use another model.',
  onIgnored:
    'Continue ignores `reasoning: true` for the provider "{provider}", so thinking stays disabled. Put the vendor’s own field in `{extra}`.',
  onUnsupported:
    'Continue ignores `reasoning: true` for the provider "{provider}", and this model does not support thinking. Use another model.',
  budgetIgnored:
    'Continue ignores `{key}` for the provider "{provider}", so it has no effect. Remove it, or put the vendor’s own field in `{extra}`.',
  clamped: 'Continue sends a temperature of at most {limit} to the provider "{provider}". Use {limit} or less.',
  unknownOption: 'Continue has no option `{key}`, so it is not sent. Put the vendor’s own field in `{extra}`.',
});

interface ContinueProvider extends Provider {
  /** What `reasoning` becomes: the vendor's switch, or a budget when it is true. Without it, nothing is sent. */
  reasoning?: 'switch' | 'budget';
  /** On its own host, reasoning models are called through Responses. */
  prefersResponses?: boolean;
  /** Any URL is its own. */
  isSelfHosted?: boolean;
  /** Continue lowers a higher temperature to this one. */
  maxTemperature?: number;
}

/** The providers whose requests are known. The catalogue has the names of these and of the others. */
const PROVIDERS = new Map(
  Object.entries<ContinueProvider>({
    openai: { prefersResponses: true },
    deepseek: {},
    moonshot: {},
    minimax: { maxTemperature: 1 },
    zAI: {},
    xAI: {},
    groq: {},
    mistral: {},
    cerebras: {},
    openrouter: {},
    anthropic: { adapter: 'anthropic-messages', reasoning: 'budget' },
    gemini: { adapter: 'gemini' },
    ollama: { adapter: 'ollama-chat', reasoning: 'switch', isSelfHosted: true },
    vllm: { isSelfHosted: true },
  }),
);
const USES_RESPONSES = /^(?:o\d|gpt-[5-9])/;
const OPTIONS = 'defaultCompletionOptions';
/** In the older config.json, where the options at the top level apply to every model. */
const OLD_OPTIONS = 'completionOptions';
const OWN_KEYS = ['apiBase', 'roles', OPTIONS, OLD_OPTIONS, 'requestOptions'];

const SAMPLING_SECTIONS = ['generationConfig', 'options'];
const EXTRA = ['requestOptions', 'extraBodyProperties'];
const BUDGET = 'reasoningBudgetTokens';
const DEFAULT_BUDGET = 2048;
const VERSIONED = messages.dependsOnVersion();

const COMMON = [
  bind('temperature', 'temperature'),
  bind('top_p', 'topP'),
  bind('top_k', 'topK'),
  bind('presence_penalty', 'presencePenalty'),
  bind('frequency_penalty', 'frequencyPenalty'),
  bind('max_tokens', 'maxTokens'),
  bind('stream', 'stream'),
];

const optionsKeyOf = (entry: NodePath): string =>
  hasAny(entry, ['title', OLD_OPTIONS]) && !entry.find(OPTIONS) ? OLD_OPTIONS : OPTIONS;
const optionOf = (entry: NodePath, key: string): NodePath | undefined => entry.get(optionsKeyOf(entry), key);

const isClamped = (temperature: NodePath | undefined, { maxTemperature = Infinity }: ContinueProvider): boolean =>
  typeof temperature?.scalar === 'number' && temperature.scalar > maxTemperature;

/** For Anthropic, `reasoning: true` always sends a budget. On a model without budgets, that flag is the error. */
function reasoningBindings(
  entry: NodePath,
  { reasoning }: ContinueProvider,
  { budget }: ResolvedCapabilities,
): Binding[] {
  if (reasoning === 'switch') return [bindSwitch('reasoning', true, false)];
  const isOn = optionOf(entry, 'reasoning')?.scalar === true && !entry.get(...EXTRA, 'thinking');
  if (reasoning !== 'budget' || !isOn) return [];
  if (budget && optionOf(entry, BUDGET)) return [bindSwitch('reasoning', true, false), bind('budget', BUDGET)];
  return [bindBudgets('reasoning', [[true, DEFAULT_BUDGET]])];
}

function droppedOptionsOf(
  entry: NodePath,
  provider: ContinueProvider,
  usesResponses: boolean,
  matrix: Matrix,
): CallSite['droppedOptions'] {
  const { reasoning, maxTemperature } = provider;
  const names = { provider: entry.get('provider')?.name ?? '', extra: EXTRA.join('.') };
  // On Responses, Continue sends an effort of its own, unless an extra property replaces it.
  const sendsEffort = usesResponses && !entry.get(...EXTRA, 'reasoning') && !entry.get(...EXTRA)?.isOpen;
  return (call) => {
    const { capabilities } = call;
    const thinks = call.thinks ?? (sendsEffort && capabilities.efforts?.length ? true : undefined);
    const [flag, budget] = [optionOf(entry, 'reasoning'), optionOf(entry, BUDGET)];
    const isRead = reasoning !== undefined;
    const isSent = reasoning === 'switch' || (isRead && flag?.scalar === true);
    const droppedOptions: DroppedOption[] = [];
    if (flag && !isSent && thinks !== undefined && flag.scalar === !thinks) {
      const isFixed = capabilities.thinking === (thinks ? 'always' : 'never');
      const [ignored, unsupported] = thinks
        ? [messages.offIgnored, messages.offUnsupported]
        : [messages.onIgnored, messages.onUnsupported];
      const message = (isFixed ? unsupported : ignored)(names);
      droppedOptions.push({
        at: flag,
        outcome: 'ignored',
        message,
        requested: { mode: thinks ? 'disabled' : 'enabled' },
      });
    }
    if (typeof budget?.scalar === 'number' && !isRead && capabilities.family && flag?.scalar !== false) {
      const message = messages.budgetIgnored({ ...names, key: BUDGET });
      droppedOptions.push({ at: budget, outcome: 'ignored', message, requested: { budget: budget.scalar } });
    }
    const temperature = optionOf(entry, 'temperature');
    if (temperature && maxTemperature && isClamped(temperature, provider))
      droppedOptions.push({
        at: temperature,
        outcome: 'ignored',
        message: messages.clamped({ ...names, limit: maxTemperature }),
      });
    for (const at of capabilities.family ? (entry.get(optionsKeyOf(entry))?.members ?? []) : []) {
      const isOwn = at.key === 'reasoning' || at.key === BUDGET || COMMON.some(({ path }) => path[0] === at.key);
      const requested = isOwn ? undefined : readAsOtherDialect(matrix, [at.key], at)?.requested;
      const message = messages.unknownOption({ ...names, key: at.key });
      if (requested) droppedOptions.push({ at, outcome: 'ignored', message, requested });
    }
    return droppedOptions;
  };
}

function callSiteOf(entry: NodePath, config: NodePath, matrix: Matrix): CallSite[] {
  const name = entry.get('provider')?.name ?? '';
  const [provider, host] = [PROVIDERS.get(name), matrix.dialectNamed('continue', name)?.id];
  const model = entry.get('model');
  const dialect = hostOf(entry.get('apiBase'), host, matrix) ?? (provider?.isSelfHosted ? { value: host } : undefined);
  if (!host || !dialect || !model) return [];
  if (!provider) return [modelOnlySite(entry, dialect, named(model))];
  const usesResponses =
    provider.prefersResponses === true &&
    dialect.value === host &&
    USES_RESPONSES.test(model.text ?? '') &&
    entry.get('useResponsesApi')?.scalar !== false;
  const adapter = usesResponses ? 'openai-responses' : (provider.adapter ?? CHAT);
  const bindings = (capabilities: ResolvedCapabilities): Binding[] => [
    ...COMMON,
    ...reasoningBindings(entry, provider, capabilities),
  ];
  // An extra property replaces a whole top-level key, and with it the sampling options that Continue puts inside.
  const takes = (key: string): boolean =>
    !COMMON.some(({ setting }) => setting === key) && !SAMPLING_SECTIONS.includes(key);
  const optionsIn = (object: NodePath): Layer => ({
    ...typedLayer(object, [optionsKeyOf(entry)], bindings, usesResponses ? VERSIONED : undefined),
    skips: (key) => key === 'temperature' && isClamped(object.get(optionsKeyOf(entry), key), provider),
  });
  const inherits = optionsKeyOf(entry) === OLD_OPTIONS && config.find(OLD_OPTIONS);
  return [
    {
      kind: 'options',
      isThirdParty: true,
      addsOptions: usesResponses,
      root: entry,
      adapter: { value: adapter },
      dialect,
      url: named(entry.get('apiBase')),
      baseUrl: baseUrlOf(entry.get('apiBase'), adapter, UNVERSIONED_PATHS),
      model: named(model),
      layers: [
        { ...wireLayer(entry, ...EXTRA), takes },
        optionsIn(entry),
        ...(inherits ? [{ ...optionsIn(config), sharedAt: model.span }] : []),
      ],
      droppedOptions: droppedOptionsOf(entry, provider, usesResponses, matrix),
    },
  ];
}

export const continueConfig: Extractor = {
  id: 'continue',
  languages: ['json', 'yaml'],
  keywords: [[isConfigSized, key('models'), key('provider'), key('schema', ...OWN_KEYS)]],
  object(object, { matrix }): CallSite[] | undefined {
    const entries = object
      .find('models')
      ?.items.filter((entry) => entry.find('provider') && !hasAny(entry, ['adapter', 'dialect']));
    if (!entries?.length) return undefined;
    const isContinue =
      object.get('schema')?.text === 'v1' ||
      object.find(OLD_OPTIONS) ||
      entries.some((entry) => hasAny(entry, OWN_KEYS));
    return isContinue ? entries.flatMap((entry) => callSiteOf(entry, object, matrix)) : undefined;
  },
};
