import type { Layer } from '../../calls/call-site';
import { canSpell, isSamePath, spell } from '../../calls/codec';
import type { KeyTree } from '../../calls/key-tree';
import { bindingsOf } from '../../calls/read-settings';
import type { Intent } from '../../calls/resolved-call';
import { CONFIG_KEYS, EXTRA_KEY, schemaOf, THINKING_SETTINGS } from '../../calls/settings';
import { adaptersOf, type Capabilities } from '../../catalog/matrix';
import type { Binding, Setting } from '../../protocols/binding';
import { type Availability, EFFORTS } from '../../protocols/capabilities';
import { asAdapterId, PROTOCOLS } from '../../protocols/registry';
import type { Plain, Scalar } from '../../syntax/tree';
import { companionsFor, type Wishes } from '../dry-run';
import { modelCard } from '../markdown';
import { describe } from '../model-rows';

/** A value that may be written, as the file spells it. */
export interface Offer {
  value: Scalar;
  detail?: string;
  documentation?: string;
  /** Members that must stand beside it. */
  beside?: Record<string, Plain>;
}

export interface KeyOffer {
  key: string;
  description?: string;
  /** Best first. Without any, the key opens an object. */
  values?: Offer[];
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

function candidatesOf(binding: Binding, { efforts, thinking }: Capabilities): Scalar[] {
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
  { thinking, history, defaultEffort, bindings }: Capabilities,
): boolean {
  const isOn = (availability?: Availability): boolean | undefined =>
    availability && availability !== 'optional' ? availability === 'on' || availability === 'always' : undefined;
  if (setting === 'mode') return isOn(thinking) === (value === 'enabled');
  if (setting === 'history') return isOn(history) === (value === 'all');
  return setting === 'effort'
    ? value === defaultEffort
    : bindings.some((each) => each.setting === setting && each.preset === value);
}

/** Whether the model has no use for a setting, or it cannot be mapped for want of knowing the model. */
function isPointless({ capabilities, isMappable, subject }: Intent, setting: Setting, layer: Layer): boolean {
  if (setting === 'summary' && !capabilities.hidesThinking) return true;
  const isUnlisted = !isMappable && subject.model?.value !== undefined;
  return layer.isSemantic === true && isUnlisted && THINKING_SETTINGS.includes(setting);
}

/** Tries a value in an otherwise empty config. Only thinking that is off carries over, and not for a level. */
function companionsOf(intent: Intent, setting: Setting, value: Scalar): Wishes | undefined {
  const { matrix, capabilities, subject } = intent;
  const isLevel = setting === 'effort' || setting === 'budget';
  const staysOff = intent.get('mode')?.value === 'disabled' && !isLevel && capabilities.thinking !== 'always';
  const wishes = { ...(staysOff && { mode: 'disabled' }), [setting]: value };
  return companionsFor(matrix, capabilities, subject.model?.value ?? '', wishes);
}

/** The companions that are still missing and belong in the same object, in the file's spelling. */
function membersBeside(intent: Intent, { path }: Binding, layer: Layer, companions: Wishes): Record<string, Plain> {
  const bindings = bindingsOf(layer, intent.capabilities);
  const members = (Object.entries(companions) as [Setting, Scalar][]).flatMap(([setting, wish]) => {
    const sibling = bindings.find((each) => canSpell(each, setting, wish));
    if (!sibling || !intent.isAbsent(setting) || !isSamePath(sibling.path.slice(0, -1), path.slice(0, -1))) return [];
    return [[sibling.path.at(-1), spell(sibling, wish).at(-1)?.value]];
  });
  return Object.fromEntries(members);
}

function offerOf(intent: Intent, binding: Binding, layer: Layer, value: Scalar): Offer | undefined {
  const { setting } = binding;
  const spelled = canSpell(binding, setting, value) ? spell(binding, value).at(-1)?.value : undefined;
  if (spelled === undefined || typeof spelled === 'object') return undefined;
  const companions = companionsOf(intent, setting, value);
  const detail = isDefault(setting, value, intent.capabilities) ? 'default' : undefined;
  return companions && { value: spelled, detail, beside: membersBeside(intent, binding, layer, companions) };
}

/** The values of one key that this model really has, its default first. */
export function valueOffers(intent: Intent, keys: KeyTree, layer: Layer): Offer[] {
  return keys.own
    .filter(({ deprecated, setting }) => !deprecated && !isPointless(intent, setting, layer))
    .flatMap((binding) =>
      candidatesOf(binding, intent.capabilities).flatMap((value) => offerOf(intent, binding, layer, value) ?? []),
    )
    .sort((a, b) => Number(b.detail !== undefined) - Number(a.detail !== undefined));
}

function hasOffers(intent: Intent, keys: KeyTree, layer: Layer): boolean {
  return (
    valueOffers(intent, keys, layer).length > 0 ||
    [...keys.children.values()].some((child) => hasOffers(intent, child, layer))
  );
}

export function keyOffers(intent: Intent, keys: KeyTree, layer: Layer): KeyOffer[] {
  const isOwn = (key: string): boolean => keys.key !== '' || ((layer.takes?.(key) ?? true) && !layer.skips?.(key));
  return [...keys.children.values()]
    .filter((child) => isOwn(child.key) && hasOffers(intent, child, layer))
    .map((child) =>
      child.own[0]
        ? {
            key: child.key,
            description: schemaOf(child.own.at(-1) as Binding).description,
            values: valueOffers(intent, child, layer),
          }
        : { key: child.key },
    );
}

export function modelOffers({ subject, matrix, capabilities, target }: Intent): Offer[] {
  const isHostKnown = subject.kind === 'config' || subject.dialect !== undefined || target.urlDialect !== undefined;
  const dialects = isHostKnown
    ? [capabilities.dialect]
    : matrix.dialects.filter(({ endpoints }) => endpoints[capabilities.adapter]?.unconfirmed !== true);
  return dialects.flatMap((dialect) =>
    (dialect.endpoints[capabilities.adapter] ? matrix.modelsOf(dialect, capabilities.adapter) : [])
      .filter((id) => isHostKnown || matrix.makerOf(id) === dialect)
      .map((id): Offer => {
        const row = describe(matrix.resolve(dialect, capabilities.adapter, id) as Capabilities, id);
        const value = subject.model?.change?.(id).value;
        return {
          value: typeof value === 'string' ? value : id,
          detail: row.thinking && `thinking: ${row.thinking}`,
          documentation: modelCard(row),
        };
      }),
  );
}

/** The keys of a provider config that say where the call goes. */
export function targetOffers(intent: Intent): KeyOffer[] {
  const { subject, matrix, capabilities } = intent;
  const adapter = asAdapterId(subject.adapter?.value);
  const dialect = matrix.dialect(subject.dialect?.value);
  const dialects = matrix.dialects.filter(({ endpoints }) => !adapter || endpoints[adapter]);
  const { baseUrl } = capabilities.endpoint;
  const adapters = adaptersOf(dialect ?? matrix.generic).map((id, index) => ({
    value: id,
    detail: dialect && index === 0 ? 'default' : PROTOCOLS[id].name,
  }));
  return [
    { key: 'adapter', description: CONFIG_KEYS.adapter, values: adapters },
    {
      key: 'dialect',
      description: CONFIG_KEYS.dialect,
      values: dialects.map(({ id, name }) => ({ value: id, detail: name })),
    },
    { key: 'model', description: CONFIG_KEYS.model, values: modelOffers(intent) },
    { key: 'base_url', description: CONFIG_KEYS.base_url, values: baseUrl ? [{ value: baseUrl }] : [] },
    { key: 'strict', description: CONFIG_KEYS.strict, values: [{ value: true }, { value: false, detail: 'default' }] },
    { key: EXTRA_KEY, description: CONFIG_KEYS.extra_fields },
  ];
}
