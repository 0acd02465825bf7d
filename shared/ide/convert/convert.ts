import type { TextEdit } from '../../base/finding';
import { quote } from '../../base/format';
import { allOf, defineMessages, render } from '../../base/message';
import type { Layer } from '../../calls/call-site';
import { decode, isSamePath } from '../../calls/codec';
import { bindingsOf, type Field } from '../../calls/read-settings';
import type { ResolvedCall } from '../../calls/resolved-call';
import { configBindingsFor } from '../../calls/settings';
import { holdsOnlyStrings } from '../../calls/string-maps';
import { aliasOf } from '../../calls/support';
import { isTopLevel } from '../../calls/unread-entries';
import { configFieldsOf, presetsOf, writesFor } from '../../calls/wire-fields';
import { type Matrix, mainAdapterOf, type ResolvedCapabilities } from '../../catalog/matrix';
import { pathOf } from '../../catalog/path';
import { isHostOf } from '../../catalog/url';
import { describeEnd } from '../../catalog/wording';
import { changeAt } from '../../lint/fixes/intents';
import type { Trials } from '../../lint/fixes/trial';
import { verify } from '../../lint/fixes/verify';
import { isOption } from '../../protocols/binding';
import { isProtocolField } from '../../protocols/request-protocol';
import { type Change, editsInFile } from '../../syntax/edit';
import type { Lines } from '../../syntax/lines';
import type { JsonValue, OffsetEdit } from '../../syntax/tree';
import { dryRun, requiredSettings, type SettingValues } from '../dry-run';
import { problemsAt } from './problems';
import { type ConversionTarget, capabilitiesAt } from './targets';

const messages = defineMessages('convert', {
  notLiteral: '`{key}` is not a literal value, so it was not changed. Check it yourself.',
  droppedOption: 'Dropped `{key}`, because {host} does not support this option.',
  dropped: 'Dropped `{setting}: {value}`.',
  added: 'Added {settings}.',
  replaced: 'Replaced `{key}: {value}`, because it is not known to work on {host}.',
  unknownModel: 'Unknown model {model} for dialect {dialect} on the "{adapter}" adapter. Nothing was changed.',
  notEditable: 'This call cannot be rewritten safely, because a value is computed or shared. Nothing was changed.',
  changesOthers: 'This also changes other entries, because they share values with this one.',
  otherProtocolField: 'Dropped `{key}`, because it is a field of {from}, and {to} does not support it.',
  uncheckedField: '`{key}` was not changed. Check that {host} supports it.',
  uncheckedValue: '`{key}` was not changed. Check that {to} takes the same value as {from}.',
  onlyStrings: '`{key}` was not added, because this map holds only strings. Set it in your application.',
  changeKey: 'Use your API key for {host}.',
  changeKeyAndUrl: 'Use your API key and the URL for {host}.',
});

export type { ConversionTarget };

export interface Conversion {
  edits: TextEdit[];
  /** What could not carry over, was added, or is left for the user to change. */
  notes: string[];
}

/** What the call does today, with aliases resolved and the default mode made explicit where the target's differs. */
function settingsIn(call: ResolvedCall, next: ResolvedCapabilities, notes: string[]): SettingValues {
  const requested: SettingValues = {};
  for (const [setting, { value, at }] of call.settings.fields) {
    const isCarried = configBindingsFor(next).some((binding) => binding.setting === setting);
    const names = { key: at.key, host: next.dialect.name };
    if (value === undefined) notes.push(render((at.name ? messages.uncheckedField : messages.notLiteral)(names)));
    else if (isCarried) requested[setting] = setting === 'tool_choice' && value === 'named' ? at.plain : value;
    else if (isOption(setting)) notes.push(render(messages.droppedOption(names)));
  }
  const real = aliasOf(call.capabilities.aliases, String(requested.effort));
  if (real) requested.effort = real === 'off' ? undefined : real;
  if (requested.summary !== 'shown') requested.summary = undefined;
  const thinksThere = next.thinking === 'on' || next.thinking === 'always';
  const isSameDefault = next.thinking !== undefined && next.thinking !== 'optional' && thinksThere === call.thinks;
  if (requested.mode === undefined && call.thinks !== undefined && !isSameDefault)
    requested.mode = call.thinks ? 'enabled' : 'disabled';
  return Object.fromEntries(Object.entries(requested).filter(([, value]) => value !== undefined));
}

/** Drops, one by one, what the target does not support. */
function withoutUnsupported(
  matrix: Matrix,
  next: ResolvedCapabilities,
  model: string,
  wanted: SettingValues,
  notes: string[],
): ResolvedCall {
  let requested = wanted;
  for (;;) {
    const {
      call,
      problems: [problem],
    } = dryRun(matrix, next, model, requested);
    const setting = [...call.settings.fields].find(([, { at }]) => at === problem?.at)?.[0];
    if (!problem || !setting) return call;
    const required = Object.entries(requiredSettings(matrix, next, model, requested) ?? {});
    const { [setting]: lost, ...rest } = requested;
    requested = required.length > 0 ? { ...requested, ...Object.fromEntries(required) } : rest;
    const change =
      required.length > 0
        ? messages.added({ settings: allOf(required.map(([name, value]) => `\`${name}: ${quote(value)}\``)) })
        : messages.dropped({ setting, value: quote(lost) });
    const [reason] = problem.message;
    notes.push(render(change, reason));
  }
}

/** A value such as the summary "detailed", which says more than the setting that it is read as. */
const hasExtraDetail = ({ at, binding, layer }: Field): boolean =>
  !layer.bindings && binding.also?.some(([encoded, value]) => encoded === at.scalar && value !== 'default') === true;

function keepsDetail(field: Field, call: ResolvedCall, result: ResolvedCall): boolean {
  const { at, binding, value } = field;
  const alike = result.capabilities.bindings.filter(({ path }) => isSamePath(path, binding.path));
  // A switch beside a budget is written with that budget.
  const isTiedToBudget = binding.setting === 'mode' && call.settings.fields.has('budget');
  return !isTiedToBudget && result.get(binding.setting)?.value === value && decode(at, alike)?.value === value;
}

function settingChanges(call: ResolvedCall, result: ResolvedCall, notes: string[]): Change[] {
  const { site, settings } = call;
  const isConfig = site.kind === 'config';
  const stays = (field: Field): boolean => {
    const {
      binding: { setting },
      value,
      layer,
    } = field;
    if (!isConfig && hasExtraDetail(field)) return keepsDetail(field, call, result);
    const isUntouched =
      !isOption(setting) && !configBindingsFor(result.capabilities).some((binding) => binding.setting === setting);
    const isSame = isConfig ? layer.isProviderConfig : setting === 'tool_choice';
    return value === undefined || isUntouched || (isSame === true && result.get(setting)?.value === value);
  };
  const fields = [...settings.fields.values(), ...settings.overridden.map(({ field }) => field)];
  const added = configFieldsOf(result).filter(
    ({ binding }) => !fields.some((old) => old.binding.setting === binding.setting && stays(old)),
  );
  const writes = isConfig
    ? added.map(({ at, binding }) => ({
        path:
          bindingsOf(site.layers[0] as Layer, result.capabilities).find(({ setting }) => setting === binding.setting)
            ?.path ?? binding.path,
        value: at.plain,
      }))
    : [
        ...added.flatMap((field) => writesFor(result, field)),
        ...presetsOf(result).filter(({ path }) => path[0] !== 'stream'),
      ];
  const placed = writes.map(({ path, value }): Change => {
    const layer = site.layers.find(({ takes }) => takes?.(path[0] as string) ?? true) as Layer;
    return { base: layer.base, path: [...layer.path, ...path], value };
  });
  const leaving = fields.filter((field) => !stays(field));
  for (const { at, binding } of leaving.filter(hasExtraDetail)) {
    const isRewritten = writes.some(({ value }) => value === at.scalar);
    if (result.get(binding.setting) && !isRewritten)
      notes.push(render(messages.replaced({ key: at.key, value: quote(at.scalar), host: result.hostName })));
  }
  return [...leaving.map(({ at }) => changeAt(call, at)), ...placed];
}

/** A ConfigMap has no place for `thinking: { … }`. */
function thatFit(changes: Change[], notes: string[]): Change[] {
  return changes.filter(({ base, path, value }) => {
    const fits = !holdsOnlyStrings(base) || value === undefined || (path.length === 1 && typeof value === 'string');
    if (!fits) notes.push(render(messages.onlyStrings({ key: path.join('.') })));
    return fits;
  });
}

/** Fields that no setting reads. One of the old protocol's is dropped if the new one lacks it. Any other that is not known there is named. */
function extraFieldChanges(call: ResolvedCall, result: ResolvedCall, notes: string[]): Change[] {
  const { protocol, capabilities, protocolName, hostName } = result;
  if (call.protocol === protocol && call.capabilities.dialect === capabilities.dialect) return [];
  return call.settings.unknownKeys.flatMap((entry) => {
    const { at, layer } = entry;
    const { key } = at;
    const isKnown = isProtocolField(protocol, key) || capabilities.ownFields?.includes(key);
    const values = { key, from: call.protocolName, to: protocolName, host: hostName };
    if (layer.isProviderConfig) return [];
    if (isTopLevel(entry) && isKnown) {
      if (call.protocol !== protocol) notes.push(render(messages.uncheckedValue(values)));
      return [];
    }
    const isDropped = call.protocol !== protocol && (!isTopLevel(entry) || isProtocolField(call.protocol, key));
    notes.push(render(isDropped ? messages.otherProtocolField(values) : messages.uncheckedField(values)));
    return isDropped ? [changeAt(call, at)] : [];
  });
}

/** The target's URL replaces a vendor's own, but never a gateway's, which may serve the target too. */
function baseUrlFor({ site, capabilities }: ResolvedCall, next: ResolvedCapabilities): string | undefined {
  const isVendorsOwn = isHostOf(capabilities.dialect, site.url?.value ?? '');
  return isVendorsOwn && next.endpoint !== capabilities.endpoint ? next.endpoint.baseUrl : undefined;
}

function targetChanges(call: ResolvedCall, next: ResolvedCapabilities, model: string): Change[] {
  const { site } = call;
  const set = (key: string, value: JsonValue | undefined): Change => ({ base: site.root, path: [key], value });
  if (site.kind !== 'config') return site.model?.at ? [set(site.model.at.key, model)] : [];
  const needsAdapter =
    !site.isThirdParty && (site.adapter !== undefined || next.adapter !== mainAdapterOf(next.dialect));
  const baseUrl = baseUrlFor(call, next);
  return [
    set('dialect', next.dialect.id),
    set('model', model),
    ...(needsAdapter ? [set('adapter', next.adapter)] : []),
    ...(baseUrl ? [set('base_url', baseUrl)] : []),
  ];
}

/** A curl command's or a `.http` request's URL, where it is written out and names a host that we know. */
function urlEdits(
  { site, target, protocol }: ResolvedCall,
  next: ResolvedCapabilities,
  model: string,
  text: string,
): OffsetEdit[] {
  const { span, value = '' } = site.url ?? {};
  const isPlain = span && target.urlDialect && value.startsWith(text.slice(span.start, span.end));
  if (!isPlain || !next.endpoint.baseUrl || (target.urlDialect === next.dialect && !protocol.isAddressed)) return [];
  const base =
    target.urlDialect === next.dialect ? value.slice(0, value.lastIndexOf('/models/')) : next.endpoint.baseUrl;
  return [{ ...span, text: base + pathOf(next, model, /stream/i.test(value)).replace(/\?.*/, '') }];
}

/** Rewrites a call's model and thinking options for another dialect and model. Its messages stay as they are. */
export function convertCall(
  call: ResolvedCall,
  { dialect: id, model }: ConversionTarget,
  lines: Lines,
  trials: Trials,
): Conversion {
  const { site, matrix, capabilities } = call;
  const dialect = matrix.dialect(id);
  const next = dialect && capabilitiesAt(call, dialect, model);
  if (!next)
    return {
      edits: [],
      notes: [
        render(messages.unknownModel({ model: quote(model), dialect: quote(id), adapter: capabilities.adapter })),
      ],
    };
  const state = next.offering?.hasEnd ? matrix.stateOf(next.offering) : undefined;
  if (next.offering && state?.isUrgent && !state.isMakers)
    return { edits: [], notes: [render(...describeEnd(next.offering, state))] };
  const notes: string[] = [];
  const result = withoutUnsupported(matrix, next, model, settingsIn(call, next, notes), notes);
  const changes = [
    ...thatFit(settingChanges(call, result, notes), notes),
    ...extraFieldChanges(call, result, notes),
    ...targetChanges(call, next, model),
  ];
  const verified = verify(trials, { calls: [call], changes, ways: ['own', 'shared'], repairs: 'none' });
  const edits = changes.length > 0 ? verified && editsInFile(site.root.tree, verified.edits) : [];
  if (!edits) return { edits: [], notes: [render(messages.notEditable())] };
  if (verified?.changesOthers) notes.unshift(render(messages.changesOthers()));

  const url = urlEdits(call, next, model, lines.text);
  const isUrlLeft = site.url !== undefined && url.length === 0 && !changes.some(({ path }) => path[0] === 'base_url');
  if (next.dialect !== capabilities.dialect)
    notes.push(render((isUrlLeft ? messages.changeKeyAndUrl : messages.changeKey)({ host: next.dialect.name })));
  notes.push(...problemsAt(verified?.results[0] ?? call, { dialect: id, model }, next.adapter));
  const isChange = ({ start, end, text }: OffsetEdit): boolean => lines.text.slice(start, end) !== text;
  return { edits: [...url, ...edits].filter(isChange).map((edit) => lines.editOf(edit)), notes };
}
