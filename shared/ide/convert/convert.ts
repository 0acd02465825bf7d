import type { TextEdit } from '../../base/finding';
import { quote } from '../../base/format';
import type { Layer } from '../../calls/call-site';
import { decode, isSamePath } from '../../calls/codec';
import { bindingsOf, type Field } from '../../calls/read-settings';
import type { Intent } from '../../calls/resolved-call';
import { configBindingsFor } from '../../calls/settings';
import { presetsOf, wishesOf, writesFor } from '../../calls/wire-fields';
import { type Capabilities, type Matrix, mainAdapterOf } from '../../catalog/matrix';
import { isHostOf } from '../../catalog/url';
import { phraseFor } from '../../lint/checks/limits';
import { aliasOf } from '../../lint/checks/support';
import { changeAt } from '../../lint/fixes/intents';
import { isOption } from '../../protocols/binding';
import { type Change, splicesFor } from '../../syntax/edit';
import type { Lines } from '../../syntax/lines';
import type { Plain, Splice } from '../../syntax/tree';
import { companionsFor, tryOut, type Wishes } from '../dry-run';
import { type ConversionTarget, capabilitiesAt } from './targets';

export type { ConversionTarget };

export interface Conversion {
  edits: TextEdit[];
  /** What could not carry over, was added, or is left for the user to change. */
  notes: string[];
}

/** What the call does today, with aliases resolved and the default mode made explicit where the target's differs. */
function wishesIn(intent: Intent, next: Capabilities, notes: string[]): Wishes {
  const wishes: Wishes = {};
  for (const [setting, { value, at }] of intent.reading.fields) {
    const isCarried = configBindingsFor(next).some((binding) => binding.setting === setting);
    if (value === undefined) notes.push(`${at.key} is not a literal value, so it is left as it is. Check it yourself.`);
    else if (isCarried) wishes[setting] = setting === 'tool_choice' && value === 'named' ? at.plain : value;
    else if (isOption(setting)) notes.push(`Dropped ${at.key}: ${next.dialect.name} has no such option.`);
  }
  const real = aliasOf(intent.capabilities.aliases, String(wishes.effort));
  if (real) wishes.effort = real === 'off' ? undefined : real;
  if (wishes.summary !== 'shown') wishes.summary = undefined;
  const thinksThere = next.thinking === 'on' || next.thinking === 'always';
  const isSameDefault = next.thinking !== undefined && next.thinking !== 'optional' && thinksThere === intent.thinks;
  if (wishes.mode === undefined && intent.thinks !== undefined && !isSameDefault)
    wishes.mode = intent.thinks ? 'enabled' : 'disabled';
  return Object.fromEntries(Object.entries(wishes).filter(([, value]) => value !== undefined));
}

/** Drops, one by one, what the target cannot honour. */
function honoured(matrix: Matrix, next: Capabilities, model: string, wanted: Wishes, notes: string[]): Intent {
  let wishes = wanted;
  for (;;) {
    const {
      intent,
      faults: [fault],
    } = tryOut(matrix, next, model, wishes);
    const setting = [...intent.reading.fields].find(([, { at }]) => at === fault?.at)?.[0];
    if (!fault || !setting) return intent;
    const companions = Object.entries(companionsFor(matrix, next, model, wishes) ?? {});
    const { [setting]: lost, ...rest } = wishes;
    wishes = companions.length > 0 ? { ...wishes, ...Object.fromEntries(companions) } : rest;
    const change =
      companions.length > 0
        ? `Added ${companions.map((entry) => entry.join(' ')).join(', ')}`
        : `Dropped ${setting} ${quote(lost)}`;
    notes.push(`${change}: ${fault.message.replace(/(?:, so |\. ).*/, '.')}`);
  }
}

/** A value such as the summary "detailed", which says more than the setting that it is read as. */
const isNuanced = ({ at, binding, layer }: Field): boolean =>
  !layer.bindings && binding.also?.some(([spelling, value]) => spelling === at.scalar && value !== 'default') === true;

function keepsNuance(field: Field, intent: Intent, result: Intent): boolean {
  const { at, binding, value } = field;
  const alike = result.capabilities.bindings.filter(({ path }) => isSamePath(path, binding.path));
  // A switch beside a budget is written with that budget.
  const isTiedToBudget = binding.setting === 'mode' && intent.reading.fields.has('budget');
  return !isTiedToBudget && result.get(binding.setting)?.value === value && decode(at, alike)?.value === value;
}

function settingChanges(intent: Intent, result: Intent, notes: string[]): Change[] {
  const { subject, reading } = intent;
  const isConfig = subject.kind === 'config';
  const wishes = wishesOf(result);
  const stays = (field: Field): boolean => {
    const {
      binding: { setting },
      value,
      layer,
    } = field;
    if (!isConfig && isNuanced(field)) return keepsNuance(field, intent, result);
    const isUntouched =
      !isOption(setting) && !configBindingsFor(result.capabilities).some((binding) => binding.setting === setting);
    const isSame = isConfig ? layer.isSemantic : setting === 'tool_choice';
    return value === undefined || isUntouched || (isSame === true && result.get(setting)?.value === value);
  };
  const fields = [...reading.fields.values(), ...reading.overruled.map(({ field }) => field)];
  const fresh = wishes.filter(
    ({ binding }) => !fields.some((old) => old.binding.setting === binding.setting && stays(old)),
  );
  const writes = isConfig
    ? fresh.map(({ at, binding }) => ({
        path:
          bindingsOf(subject.layers[0] as Layer, result.capabilities).find(({ setting }) => setting === binding.setting)
            ?.path ?? binding.path,
        value: at.plain,
      }))
    : [
        ...fresh.flatMap((wish) => writesFor(result, wish)),
        ...presetsOf(result).filter(({ path }) => path[0] !== 'stream'),
      ];
  const placed = writes.map(({ path, value }): Change => {
    const layer = subject.layers.find(({ takes }) => takes?.(path[0] as string) ?? true) as Layer;
    return { base: layer.base, path: [...layer.path, ...path], value };
  });
  const leaving = fields.filter((field) => !stays(field));
  for (const { at, binding } of leaving.filter(isNuanced)) {
    const isRewritten = writes.some(({ value }) => value === at.scalar);
    if (result.get(binding.setting) && !isRewritten)
      notes.push(
        `Replaced ${at.key} ${quote(at.scalar)}: it is not known to work on ${result.capabilities.dialect.name}.`,
      );
  }
  return [...leaving.map(({ at }) => changeAt(intent, at)), ...placed];
}

/** The target's URL replaces a vendor's own, but never a gateway's, which may serve the target too. */
function baseUrlFor({ subject, capabilities }: Intent, next: Capabilities): string | undefined {
  const isVendorsOwn = isHostOf(capabilities.dialect, subject.url?.value ?? '');
  return isVendorsOwn && next.endpoint !== capabilities.endpoint ? next.endpoint.baseUrl : undefined;
}

function targetChanges(intent: Intent, next: Capabilities, model: string): Change[] {
  const { subject } = intent;
  const set = (key: string, value: Plain | undefined): Change => ({ base: subject.root, path: [key], value });
  if (subject.kind !== 'config') return subject.model?.at ? [set(subject.model.at.key, model)] : [];
  const needsAdapter =
    !subject.isGuest && (subject.adapter !== undefined || next.adapter !== mainAdapterOf(next.dialect));
  const baseUrl = baseUrlFor(intent, next);
  return [
    set('dialect', next.dialect.id),
    set('model', model),
    ...(needsAdapter ? [set('adapter', next.adapter)] : []),
    ...(baseUrl ? [set('base_url', baseUrl)] : []),
  ];
}

/** A curl command's or a `.http` request's URL, where it is written out and names a host that we know. */
function urlSplices({ subject, target, protocol }: Intent, next: Capabilities, model: string, text: string): Splice[] {
  const { span, value = '' } = subject.url ?? {};
  const isPlain = span && target.urlDialect && value.startsWith(text.slice(span.start, span.end));
  if (!isPlain || !next.endpoint.baseUrl || (target.urlDialect === next.dialect && !protocol.isAddressed)) return [];
  const base =
    target.urlDialect === next.dialect ? value.slice(0, value.lastIndexOf('/models/')) : next.endpoint.baseUrl;
  return [{ ...span, text: base + protocol.pathFor(model, /stream/i.test(value)).replace(/\?.*/, '') }];
}

/** Rewrites a call's model and thinking options for another dialect and model. Its messages stay as they are. */
export function convertCall(intent: Intent, { dialect: id, model }: ConversionTarget, lines: Lines): Conversion {
  const { subject, matrix, capabilities } = intent;
  const dialect = matrix.dialect(id);
  const next = dialect && capabilitiesAt(intent, dialect, model);
  if (!next)
    return {
      edits: [],
      notes: [`${quote(model)} is not listed for ${quote(id)} on ${capabilities.adapter}, so nothing was changed.`],
    };
  const notes: string[] = [];
  const result = honoured(matrix, next, model, wishesIn(intent, next, notes), notes);
  const changes = [...settingChanges(intent, result, notes), ...targetChanges(intent, next, model)];
  const splices = changes.length > 0 ? splicesFor(changes) : [];
  if (!splices) return { edits: [], notes: ['A part of the call is not a literal value, so nothing was changed.'] };

  const url = urlSplices(intent, next, model, lines.text);
  const isUrlLeft =
    subject.url !== undefined && url.length === 0 && !changes.some(({ path }) => path[0] === 'base_url');
  if (next.dialect !== capabilities.dialect)
    notes.push(`Use ${next.dialect.name}’s API key${isUrlLeft ? ' and URL' : ''}.`);
  if (
    subject.kind === 'request' &&
    result.holds(next.streamsOnly) &&
    next.streamsOnly &&
    intent.get('stream')?.value !== true
  ) {
    notes.push(`${model} answers only as a stream${phraseFor(next.streamsOnly)}. Set stream to true.`);
  }
  const isChange = ({ start, end, text }: Splice): boolean => lines.text.slice(start, end) !== text;
  return { edits: [...url, ...splices].filter(isChange).map((splice) => lines.editOf(splice)), notes };
}
