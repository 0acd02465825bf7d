import { asMessage, defineMessages, render } from '../base/message';
import type { ResolvedCapabilities } from '../catalog/matrix';
import {
  type Binding,
  bind,
  bindAsNamed,
  isOption,
  optionName,
  type Setting,
  type ValueSchema,
} from '../protocols/binding';
import { EFFORTS } from '../protocols/capabilities';

const messages = defineMessages('setting', {
  mode: 'Whether the model thinks before it answers.',
  effort: 'How much the model thinks.',
  budget: 'The maximum number of tokens for thinking.',
  history: 'Whether the model reads the reasoning of earlier turns again.',
  summary: 'Asks for readable thinking from a model that hides it by default.',
  temperature: 'The sampling temperature.',
  topP: 'Samples only from the most likely tokens, up to this total probability.',
  topK: 'Samples only from this number of most likely tokens.',
  presencePenalty: 'Makes tokens less likely once they have appeared.',
  frequencyPenalty: 'Makes tokens less likely the more often they have appeared.',
  n: 'The number of choices.',
  maxTokens: 'The output limit, in tokens.',
  stream: 'Whether the response is streamed.',
  toolChoice: 'Whether the model must call a tool, and which one.',
  adapter: 'The API protocol. The default is the main protocol of the dialect.',
  dialect: 'The provider whose API serves the model.',
  model: 'The exact model id.',
  baseUrl: 'Where the call is sent. If `dialect` is missing, a known URL selects it.',
  strict: 'Turns warnings into errors.',
  extraFields: 'Fields that are sent as written. They cannot overwrite a field that the adapter sets.',
});

const SCHEMAS: Record<Exclude<Setting, `option:${string}`>, ValueSchema> = {
  mode: { type: 'string', description: messages.mode() },
  effort: { type: 'string', description: messages.effort() },
  budget: { type: 'integer', minimum: 1, description: messages.budget() },
  history: { type: 'string', description: messages.history() },
  summary: { type: 'boolean', description: messages.summary() },
  temperature: { type: 'number', description: messages.temperature() },
  top_p: { type: 'number', description: messages.topP() },
  top_k: { type: 'integer', description: messages.topK() },
  presence_penalty: { type: 'number', description: messages.presencePenalty() },
  frequency_penalty: { type: 'number', description: messages.frequencyPenalty() },
  n: { type: 'integer', minimum: 1, description: messages.n() },
  max_tokens: { type: 'integer', minimum: 1, description: messages.maxTokens() },
  stream: { type: 'boolean', description: messages.stream() },
  tool_choice: { type: 'string', description: messages.toolChoice() },
};

export const schemaOf = ({ setting, schema }: Binding): ValueSchema =>
  schema ?? SCHEMAS[setting as keyof typeof SCHEMAS];

export const descriptionOf = (binding: Binding): string => render(asMessage(schemaOf(binding).description));

const choice = (...values: readonly string[]): Partial<Binding> => ({
  values: Object.fromEntries(values.map((value) => [value, value])),
  also: [['default', 'default']],
});

/** A provider config is read through bindings, just as a vendor's request is. */
export const CONFIG_BINDINGS: readonly Binding[] = [
  bind('mode', 'thinking.mode', choice('enabled', 'disabled')),
  bind('effort', 'thinking.effort', choice(...EFFORTS)),
  bind('budget', 'thinking.budget_tokens'),
  bind('history', 'thinking.preserve_history', choice('none', 'all')),
  bind('summary', 'thinking.expose_summary', { values: { shown: true }, also: [[false, 'default']] }),
  ...bindAsNamed('temperature', 'top_p', 'presence_penalty', 'frequency_penalty', 'max_tokens', 'stream'),
  bind('tool_choice', 'tool_choice', {
    values: { auto: 'auto', none: 'none', required: 'required', named: {} },
  }),
];

export const OPTIONS_KEY = 'dialect_options';
export const EXTRA_KEY = 'extra_fields';

const withOptions = new WeakMap<ResolvedCapabilities, readonly Binding[]>();

export function configBindingsFor(capabilities: ResolvedCapabilities): readonly Binding[] {
  let bindings = withOptions.get(capabilities);
  if (!bindings) {
    const options = capabilities.bindings.flatMap((binding) =>
      isOption(binding.setting) ? [{ ...binding, path: [OPTIONS_KEY, optionName(binding.setting)] }] : [],
    );
    bindings = [...CONFIG_BINDINGS, ...options];
    withOptions.set(capabilities, bindings);
  }
  return bindings;
}

export const THINKING_SETTINGS: readonly Setting[] = ['mode', 'effort', 'budget', 'history', 'summary'];

/** The keys of a provider config that are not settings, with their descriptions. */
export const CONFIG_KEYS = {
  adapter: messages.adapter(),
  dialect: messages.dialect(),
  model: messages.model(),
  base_url: messages.baseUrl(),
  strict: messages.strict(),
  extra_fields: messages.extraFields(),
};
