import { named, type Subject, type Unsent, wireLayer } from '../../calls/call-site';
import { readAsForeign } from '../../calls/other-dialects';
import type { Capabilities, Matrix } from '../../catalog/matrix';
import { type Binding, bind, bindSwitch } from '../../protocols/binding';
import { hasAny } from '../../protocols/request-protocol';
import type { Place } from '../../syntax/node-path';
import type { Source } from '../extractor';
import { bindBudgets, CHAT, hostOf, type Provider, typedLayer } from './providers';

interface ContinueProvider extends Provider {
  /** What `reasoning` becomes: the vendor's switch, or a budget when it is true. Without it, nothing is sent. */
  reasoning?: 'switch' | 'budget';
  /** On its own host, reasoning models are called through Responses. */
  prefersResponses?: boolean;
}

const PROVIDERS = new Map(
  Object.entries<ContinueProvider>({
    openai: { dialect: 'openai', prefersResponses: true },
    deepseek: { dialect: 'deepseek' },
    moonshot: { dialect: 'kimi' },
    minimax: { dialect: 'minimax' },
    zAI: { dialect: 'glm' },
    xAI: { dialect: 'xai' },
    groq: { dialect: 'groq' },
    mistral: { dialect: 'mistral' },
    cerebras: { dialect: 'cerebras' },
    openrouter: { dialect: 'openrouter' },
    anthropic: { dialect: 'anthropic', adapter: 'anthropic-messages', reasoning: 'budget' },
    gemini: { dialect: 'google', adapter: 'gemini' },
    ollama: { dialect: 'ollama', adapter: 'ollama-chat', reasoning: 'switch' },
  }),
);
const USES_RESPONSES = /^(?:o\d|gpt-[5-9])/;
const OWN_KEYS = ['apiBase', 'roles', 'defaultCompletionOptions', 'requestOptions'];

const SAMPLING_SECTIONS = ['generationConfig', 'options'];
const OPTIONS = 'defaultCompletionOptions';
const EXTRA = ['requestOptions', 'extraBodyProperties'];
const BUDGET = 'reasoningBudgetTokens';
const DEFAULT_BUDGET = 2048;
const VERSIONED = 'What Continue sends for it depends on Continue’s version.';

const COMMON = [
  bind('temperature', 'temperature'),
  bind('top_p', 'topP'),
  bind('top_k', 'topK'),
  bind('presence_penalty', 'presencePenalty'),
  bind('frequency_penalty', 'frequencyPenalty'),
  bind('max_tokens', 'maxTokens'),
  bind('stream', 'stream'),
];

/** Anthropic always gets `type: enabled` with a budget, so on a model without budgets the flag itself is at fault. */
function reasoningBindings(entry: Place, { reasoning }: ContinueProvider, { budget }: Capabilities): Binding[] {
  if (reasoning === 'switch') return [bindSwitch('reasoning', true, false)];
  const isOn = entry.get(OPTIONS, 'reasoning')?.scalar === true && !entry.get(...EXTRA, 'thinking');
  if (reasoning !== 'budget' || !isOn) return [];
  if (budget && entry.get(OPTIONS, BUDGET)) return [bindSwitch('reasoning', true, false), bind('budget', BUDGET)];
  return [bindBudgets('reasoning', [[true, DEFAULT_BUDGET]])];
}

function unsentOptions(
  entry: Place,
  { reasoning }: ContinueProvider,
  usesResponses: boolean,
  matrix: Matrix,
): Subject['unsent'] {
  const provider = entry.get('provider')?.name;
  // On Responses, Continue sends an effort of its own, unless an extra property replaces it.
  const sendsEffort = usesResponses && !entry.get(...EXTRA, 'reasoning') && !entry.get(...EXTRA)?.isOpen;
  return (call) => {
    const { capabilities } = call;
    const thinks = call.thinks ?? (sendsEffort && capabilities.efforts?.length ? true : undefined);
    const [flag, budget] = [entry.get(OPTIONS, 'reasoning'), entry.get(OPTIONS, BUDGET)];
    const isRead = reasoning !== undefined;
    const isSent = reasoning === 'switch' || (isRead && flag?.scalar === true);
    const unsent: Unsent[] = [];
    if (flag && !isSent && thinks !== undefined && flag.scalar === !thinks) {
      const remedy =
        capabilities.thinking === (thinks ? 'always' : 'never')
          ? 'Use another model'
          : `Put the vendor’s switch in ${EXTRA.join('.')}`;
      const reason = `Continue sends nothing for reasoning: ${flag.scalar} on ${provider}, so the model ${thinks ? 'keeps thinking' : 'does not think'}. ${remedy}.`;
      unsent.push({ at: flag, severity: 'warning', reason, wish: { mode: thinks ? 'disabled' : 'enabled' } });
    }
    if (typeof budget?.scalar === 'number' && !isRead && capabilities.family && flag?.scalar !== false) {
      const reason = `Continue sends nothing for ${BUDGET} on ${provider}, so it has no effect.`;
      unsent.push({ at: budget, severity: 'warning', reason, wish: { budget: budget.scalar } });
    }
    for (const at of capabilities.family ? (entry.get(OPTIONS)?.members ?? []) : []) {
      const isOwn = at.key === 'reasoning' || at.key === BUDGET || COMMON.some(({ path }) => path[0] === at.key);
      const wish = isOwn ? undefined : readAsForeign(matrix, [at.key], at)?.wishes;
      const reason = `Continue has no ${at.key} option, so nothing is sent. Put the vendor’s field in ${EXTRA.join('.')}.`;
      if (wish) unsent.push({ at, severity: 'warning', reason, wish });
    }
    return unsent;
  };
}

function subjectOf(entry: Place, matrix: Matrix): Subject[] {
  const provider = PROVIDERS.get(entry.get('provider')?.name ?? '');
  const model = entry.get('model');
  const dialect = hostOf(entry.get('apiBase'), provider?.dialect, matrix);
  if (!provider || !dialect || !model) return [];
  const usesResponses =
    provider.prefersResponses === true &&
    dialect.value === provider.dialect &&
    USES_RESPONSES.test(model.text ?? '') &&
    entry.get('useResponsesApi')?.scalar !== false;
  const adapter = usesResponses ? 'openai-responses' : (provider.adapter ?? CHAT);
  const bindings = (capabilities: Capabilities): Binding[] => [
    ...COMMON,
    ...reasoningBindings(entry, provider, capabilities),
  ];
  // An extra property replaces a whole top-level key, and with it the sampling options that Continue puts inside.
  const takes = (key: string): boolean =>
    !COMMON.some(({ setting }) => setting === key) && !SAMPLING_SECTIONS.includes(key);
  return [
    {
      kind: 'options',
      isGuest: true,
      addsOptions: usesResponses,
      root: entry,
      adapter: { value: adapter },
      dialect,
      url: named(entry.get('apiBase')),
      model: named(model),
      layers: [
        { ...wireLayer(entry, ...EXTRA), takes },
        typedLayer(entry, [OPTIONS], bindings, usesResponses ? VERSIONED : undefined),
      ],
      unsent: unsentOptions(entry, provider, usesResponses, matrix),
    },
  ];
}

export const continueConfig: Source = (object, { matrix }) => {
  const entries = object
    .find('models')
    ?.items.filter((entry) => entry.find('provider') && !hasAny(entry, ['adapter', 'dialect']));
  if (!entries?.length) return undefined;
  const isContinue = object.get('schema')?.text === 'v1' || entries.some((entry) => hasAny(entry, OWN_KEYS));
  return isContinue ? entries.flatMap((entry) => subjectOf(entry, matrix)) : undefined;
};
