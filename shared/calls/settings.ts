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

const number = (description: string): ValueSchema => ({ type: 'number', description });
const count = (description: string): ValueSchema => ({ type: 'integer', minimum: 1, description });

const SCHEMAS: Record<Exclude<Setting, `option:${string}`>, ValueSchema> = {
  mode: { type: 'string', description: 'Whether the model thinks before it answers.' },
  effort: { type: 'string', description: 'How hard the model thinks.' },
  budget: count('The most tokens that thinking may use.'),
  history: { type: 'string', description: 'Whether the model reads the reasoning of earlier turns again.' },
  summary: { type: 'boolean', description: 'Asks for readable thinking where it is hidden by default.' },
  temperature: number('The sampling temperature.'),
  top_p: number('The share of probability from which tokens are drawn.'),
  top_k: { type: 'integer', description: 'The number of likeliest tokens from which one is drawn.' },
  presence_penalty: number('Discourages tokens that have appeared.'),
  frequency_penalty: number('Discourages tokens by how often they have appeared.'),
  n: count('The number of choices.'),
  max_tokens: count('The output limit, in tokens.'),
  stream: { type: 'boolean', description: 'Whether the reply is streamed.' },
  tool_choice: { type: 'string', description: 'Whether the model must call a tool, and which.' },
};

export const schemaOf = ({ setting, schema }: Binding): ValueSchema =>
  schema ?? SCHEMAS[setting as keyof typeof SCHEMAS];

const choice = (...values: readonly string[]): Partial<Binding> => ({
  values: Object.fromEntries(values.map((value) => [value, value])),
  also: [['default', 'default']],
});

/** The provider config is one more spelling of the same settings. */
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

/** The keys of a provider config that are no settings. */
export const CONFIG_KEYS = {
  adapter: 'The protocol. By default, the dialect’s main one.',
  dialect: 'Whose API serves the model.',
  model: 'The exact id.',
  base_url: 'Where the call goes. Without a dialect, a known URL gives it.',
  strict: 'Makes warnings errors.',
  extra_fields: 'Fields that are sent as written, but never over one that the adapter owns.',
};
