import type { Severity } from '../../base/finding';
import { listOf } from '../../base/format';
import type { Field } from '../../calls/read-settings';
import type { Intent, KnownField } from '../../calls/resolved-call';
import { configBindingsFor, EXTRA_KEY } from '../../calls/settings';
import type { Setting } from '../../protocols/binding';
import type { Effort, Refusable, Traits } from '../../protocols/capabilities';
import type { Place } from '../../syntax/node-path';
import type { Scalar } from '../../syntax/tree';
import type { Problem, Remedy } from '../engine/rule';
import { changeAt, remove, turnOn } from '../fixes/intents';

export const aliasOf = (aliases: Traits['aliases'], effort: string): Effort | 'off' | undefined =>
  aliases && Object.hasOwn(aliases, effort) ? aliases[effort] : undefined;

/** On a model that is asked in vain to think, the levels add nothing to that one fault. */
export const isMootedByMode = (intent: Intent): boolean =>
  intent.capabilities.thinking === 'never' && intent.get('mode')?.value === 'enabled';

/** How bad it is to ask for what the model lacks, and what happens then. */
export function inVain(intent: Intent, field: Field, what: Refusable): { severity: Severity; outcome: string } {
  if (field.layer.isSemantic) return { severity: 'error', outcome: 'this cannot be honoured' };
  return intent.capabilities.refuses?.includes(what)
    ? { severity: 'error', outcome: 'the request is refused' }
    : { severity: 'warning', outcome: 'this does not have the effect asked for' };
}

/** A wish for which the endpoint has no field, though nothing is known against it. */
export function unspellable(intent: Intent, field: KnownField): Problem | undefined {
  const { capabilities } = intent;
  const { setting } = field.binding;
  if (!field.layer.isSemantic || intent.wireBinding(setting, field.value)) return undefined;
  if (
    setting === 'mode' &&
    (capabilities.thinking === 'never' || (capabilities.family?.retired && !capabilities.thinking))
  )
    return undefined;
  return {
    at: field.at,
    severity: 'error',
    message: `${capabilities.adapter} on ${capabilities.dialect.name} has no field for this, so it cannot be honoured. Remove ${field.at.key}, or put the model’s own field in ${EXTRA_KEY}.`,
    fact: 'bindings',
    remedies: [remove(field)],
  };
}

function canHonour(intent: Intent, setting: Setting, value: Scalar | undefined): boolean {
  const { thinking, efforts, budget, history } = intent.capabilities;
  if (
    value === undefined ||
    (intent.reading.fields.has(setting) && intent.reading.fields.get(setting)?.binding.isFallback !== true)
  )
    return false;
  if (setting === 'mode') return thinking !== (value === 'enabled' ? 'never' : 'always');
  if (setting === 'effort') return efforts?.includes(value as Effort) ?? true;
  if (setting === 'history')
    return history !== 'always' && history !== 'never' && intent.wireBinding(setting, value) !== undefined;
  return (setting !== 'budget' || budget !== false) && intent.wireBinding(setting, value) !== undefined;
}

type Wishes = NonNullable<Remedy['set']>;

/** Of a stray field's wishes, those that the model can honour and that no other field decides. */
export function honourable(intent: Intent, wishes: Wishes): Wishes {
  return Object.fromEntries(
    Object.entries(wishes).filter(([setting, value]) => canHonour(intent, setting as Setting, value)),
  );
}

/** Replaces a key by this host's spelling of the wishes in it that the model can honour. */
export function respell(intent: Intent, at: Place, wishes: Wishes): Remedy | undefined {
  const set = honourable(intent, wishes);
  const kept = Object.keys(set);
  if (kept.length === 0) return undefined;
  const bindings =
    intent.subject.kind === 'config' ? configBindingsFor(intent.capabilities) : intent.capabilities.bindings;
  const paths = kept.map(
    (setting) => bindings.find((binding) => binding.setting === setting)?.path.join('.') ?? setting,
  );
  const dropped = Object.keys(wishes).filter((setting) => !(setting in set));
  return {
    title: `Respell as ${listOf([...new Set(paths)], 'and')}${dropped.length > 0 ? `, without the ${listOf(dropped, 'and')}` : ''}`,
    set: { ...(set.mode === 'enabled' ? turnOn(intent)?.set : {}), ...set },
    changes: [changeAt(intent, at)],
  };
}
