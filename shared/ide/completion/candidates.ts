import { defineMessages, render } from '../../base/message';
import type { Layer } from '../../calls/call-site';
import { canEncode, encode, isSamePath } from '../../calls/codec';
import type { KeyTree } from '../../calls/key-tree';
import { bindingsOf } from '../../calls/read-settings';
import type { ResolvedCall } from '../../calls/resolved-call';
import { CONFIG_KEYS, descriptionOf, EXTRA_KEY, schemaOf, THINKING_SETTINGS } from '../../calls/settings';
import { adaptersOf, mainAdapterOf, type ResolvedCapabilities } from '../../catalog/matrix';
import type { Binding, Setting } from '../../protocols/binding';
import { type Availability, EFFORTS } from '../../protocols/capabilities';
import { asAdapterId, PROTOCOLS } from '../../protocols/registry';
import type { JsonValue, Scalar } from '../../syntax/tree';
import { requiredSettings, type SettingValues } from '../dry-run';
import { modelCard } from '../model-card';
import { describe, thinkingOf } from '../model-rows';

const messages = defineMessages('candidate', {
  default: 'default',
  thinking: 'thinking: {availability}',
});

/** A value that may be written, as the file spells it. */
export interface Candidate {
  value: Scalar;
  detail?: string;
  documentation?: () => string;
  /** Members that must be written next to it. */
  beside?: Record<string, JsonValue>;
}

export interface KeyCandidate {
  key: string;
  description?: string;
  /** Best first. Without any, the key opens an object. */
  values?: Candidate[];
}

const SAMPLES: Partial<Record<Setting, number>> = {
  temperature: 0.7,
  top_p: 0.9,
  presence_penalty: 0.5,
  frequency_penalty: 0.5,
  top_k: 40,
  n: 2,
  max_tokens: 16_000,
};
const SAMPLE_BUDGET = 2048;

function valuesToTry(binding: Binding, { efforts, thinking }: ResolvedCapabilities): Scalar[] {
  const { type, enum: listed } = schemaOf(binding);
  if (binding.setting === 'effort') return [...(efforts ?? EFFORTS)];
  if (binding.setting === 'mode' && thinking === 'never') return [];
  if (binding.values) return Object.keys(binding.values).filter((value) => value !== 'named' && value !== 'hidden');
  if (listed) return [...listed];
  if (type === 'boolean') return [true, false];
  return [SAMPLES[binding.setting] ?? SAMPLE_BUDGET];
}

function isDefault(
  setting: Setting,
  value: Scalar,
  { thinking, history, defaultEffort, bindings }: ResolvedCapabilities,
): boolean {
  const isOn = (availability?: Availability): boolean | undefined =>
    availability && availability !== 'optional' ? availability === 'on' || availability === 'always' : undefined;
  if (setting === 'mode') return isOn(thinking) === (value === 'enabled');
  if (setting === 'history') return isOn(history) === (value === 'all');
  return setting === 'effort'
    ? value === defaultEffort
    : bindings.some((each) => each.setting === setting && each.preset === value);
}

/** Whether the model has no use for a setting, or the setting cannot be mapped because the model is not listed. */
function isUseless({ capabilities, isMappable, site }: ResolvedCall, setting: Setting, layer: Layer): boolean {
  if (setting === 'summary' && !capabilities.hidesThinking) return true;
  const isUnlisted = !isMappable && site.model?.value !== undefined;
  return layer.isProviderConfig === true && isUnlisted && THINKING_SETTINGS.includes(setting);
}

const canHave = ({ efforts, budget }: ResolvedCapabilities, level: 'effort' | 'budget'): boolean =>
  level === 'effort' ? efforts?.length !== 0 : budget !== false;

/**
 * Tries a value in an otherwise empty config. `mode: disabled` is kept, except when the value is an effort or a budget.
 * A model that takes only one of those two is not offered the second.
 */
function requiredWith(call: ResolvedCall, setting: Setting, value: Scalar): SettingValues | undefined {
  const { matrix, capabilities, site } = call;
  const other = setting === 'effort' ? 'budget' : setting === 'budget' ? 'effort' : undefined;
  if (other && capabilities.effortOrBudget && call.settings.fields.has(other) && canHave(capabilities, other))
    return undefined;
  const staysOff = call.get('mode')?.value === 'disabled' && !other && capabilities.thinking !== 'always';
  const requested = { ...(staysOff && { mode: 'disabled' }), [setting]: value };
  return requiredSettings(matrix, capabilities, site.model?.value ?? '', requested);
}

/** The required settings that are still missing and belong in the same object, in the file's spelling. */
function membersBeside(
  call: ResolvedCall,
  { path }: Binding,
  layer: Layer,
  required: SettingValues,
): Record<string, JsonValue> {
  const bindings = bindingsOf(layer, call.capabilities);
  const members = (Object.entries(required) as [Setting, Scalar][]).flatMap(([setting, value]) => {
    const sibling = bindings.find((each) => canEncode(each, setting, value));
    if (!sibling || !call.isAbsent(setting) || !isSamePath(sibling.path.slice(0, -1), path.slice(0, -1))) return [];
    return [[sibling.path.at(-1), encode(sibling, value).at(-1)?.value]];
  });
  return Object.fromEntries(members);
}

function candidateOf(call: ResolvedCall, binding: Binding, layer: Layer, value: Scalar): Candidate | undefined {
  const { setting } = binding;
  const encoded = canEncode(binding, setting, value) ? encode(binding, value).at(-1)?.value : undefined;
  if (encoded === undefined || typeof encoded === 'object') return undefined;
  const required = requiredWith(call, setting, value);
  const detail = isDefault(setting, value, call.capabilities) ? render(messages.default()) : undefined;
  return required && { value: encoded, detail, beside: membersBeside(call, binding, layer, required) };
}

/** The values of one key that this model really has, its default first. */
export function valueCandidates(call: ResolvedCall, keys: KeyTree, layer: Layer): Candidate[] {
  return keys.own
    .filter(({ deprecated, setting }) => !deprecated && !isUseless(call, setting, layer))
    .flatMap((binding) =>
      valuesToTry(binding, call.capabilities).flatMap((value) => candidateOf(call, binding, layer, value) ?? []),
    )
    .sort((a, b) => Number(b.detail !== undefined) - Number(a.detail !== undefined));
}

function hasCandidates(call: ResolvedCall, keys: KeyTree, layer: Layer): boolean {
  return (
    valueCandidates(call, keys, layer).length > 0 ||
    [...keys.children.values()].some((child) => hasCandidates(call, child, layer))
  );
}

export function keyCandidates(call: ResolvedCall, keys: KeyTree, layer: Layer): KeyCandidate[] {
  const isOwn = (key: string): boolean => keys.key !== '' || ((layer.takes?.(key) ?? true) && !layer.skips?.(key));
  return [...keys.children.values()]
    .filter((child) => isOwn(child.key) && hasCandidates(call, child, layer))
    .map((child) =>
      child.own[0]
        ? {
            key: child.key,
            description: descriptionOf(child.own.at(-1) as Binding),
            values: valueCandidates(call, child, layer),
          }
        : { key: child.key },
    );
}

export function modelCandidates({ site, matrix, capabilities, target }: ResolvedCall): Candidate[] {
  // A config that starts with `model:` gets the dialect of the model's maker with it.
  const isOpenConfig = site.kind === 'config' && !site.root.find('dialect') && !site.dialect && !site.url;
  const isHostKnown =
    !isOpenConfig && (site.kind === 'config' || site.dialect !== undefined || target.urlDialect !== undefined);
  return (isHostKnown ? [capabilities.dialect] : matrix.dialects).flatMap((dialect) => {
    const adapter = isOpenConfig && !site.adapter ? mainAdapterOf(dialect) : capabilities.adapter;
    const endpoint = dialect.endpoints[adapter];
    return (endpoint && (isHostKnown || !endpoint.unconfirmed) ? matrix.modelsOf(dialect, adapter) : [])
      .filter((id) => isHostKnown || matrix.makerOf(id) === dialect)
      .map((id): Candidate => {
        const resolved = matrix.resolve(dialect, adapter, id) as ResolvedCapabilities;
        const availability = thinkingOf(resolved);
        const value = site.model?.change?.(id).value;
        return {
          value: typeof value === 'string' ? value : id,
          detail: availability && render(messages.thinking({ availability })),
          documentation: () => modelCard(describe(matrix, resolved, id)),
          beside: isOpenConfig ? { dialect: dialect.id } : undefined,
        };
      });
  });
}

/** The keys of a provider config that say where the call goes. */
export function targetCandidates(call: ResolvedCall): KeyCandidate[] {
  const { site, matrix, capabilities } = call;
  const adapter = asAdapterId(site.adapter?.value);
  const dialect = matrix.dialect(site.dialect?.value);
  const maker = matrix.makerOf(site.model?.value ?? '');
  const dialects = matrix.dialects
    .filter(({ endpoints }) => !adapter || endpoints[adapter])
    .sort((a, b) => Number(b === maker) - Number(a === maker));
  const { baseUrl } = capabilities.endpoint;
  const adapters = adaptersOf(dialect ?? matrix.generic).map((id, index) => ({
    value: id,
    detail: dialect && index === 0 ? render(messages.default()) : PROTOCOLS[id].name,
  }));
  return [
    { key: 'adapter', description: render(CONFIG_KEYS.adapter), values: adapters },
    {
      key: 'dialect',
      description: render(CONFIG_KEYS.dialect),
      values: dialects.map(({ id, name }) => ({ value: id, detail: name })),
    },
    { key: 'model', description: render(CONFIG_KEYS.model), values: modelCandidates(call) },
    { key: 'base_url', description: render(CONFIG_KEYS.base_url), values: baseUrl ? [{ value: baseUrl }] : [] },
    {
      key: 'strict',
      description: render(CONFIG_KEYS.strict),
      values: [{ value: true }, { value: false, detail: render(messages.default()) }],
    },
    { key: EXTRA_KEY, description: render(CONFIG_KEYS.extra_fields) },
  ];
}
