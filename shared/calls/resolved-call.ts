import { quote } from '../base/format';
import type { Matrix, ResolvedCapabilities } from '../catalog/matrix';
import type { Binding, Setting } from '../protocols/binding';
import type { Condition } from '../protocols/capabilities';
import { PROTOCOLS } from '../protocols/registry';
import type { RequestProtocol, Turn } from '../protocols/request-protocol';
import type { NodePath } from '../syntax/node-path';
import type { Scalar } from '../syntax/tree';
import type { CallSite } from './call-site';
import { canEncode, isSamePath } from './codec';
import { type CallSettings, type Field, read } from './read-settings';
import { THINKING_SETTINGS } from './settings';
import { type Target, targetOf } from './target';

export type KnownField<T extends Scalar = Scalar> = Field & { value: T };

/** What one call asks for, and of whom, in terms that do not depend on how it was written. */
export class ResolvedCall {
  readonly target: Target;
  readonly capabilities: ResolvedCapabilities;
  readonly protocol: RequestProtocol;
  readonly settings: CallSettings;
  /** Whether the model will think. Undefined when that is not known, or when what is asked cannot be honoured. */
  readonly thinks: boolean | undefined;
  private cachedTurns?: Turn[];

  constructor(
    readonly site: CallSite,
    readonly matrix: Matrix,
    /** Settings to take as given, though no field that is read gives them. */
    private readonly supposed?: Partial<Record<Setting, Scalar>>,
  ) {
    this.target = targetOf(site, matrix);
    this.capabilities = this.target.capabilities;
    this.protocol = PROTOCOLS[this.capabilities.adapter].request;
    this.settings = read(site, this.capabilities);
    this.thinks = this.inferThinking();
  }

  get protocolName(): string {
    return PROTOCOLS[this.capabilities.adapter].name;
  }

  /** The model, for a message. */
  get name(): string {
    const model = this.site.model?.value;
    if (this.capabilities.family && model) return model;
    return model ? `The model ${quote(model)}` : 'The model';
  }

  /** Whether wishes can be mapped: the model is listed, or its host serves any. */
  get isMappable(): boolean {
    const { family, dialect } = this.capabilities;
    return this.target.isResolved && (family !== undefined || dialect.servesAnyModel === true);
  }

  /** A setting whose value can be judged. */
  get<T extends Scalar = Scalar>(setting: Setting): KnownField<T> | undefined {
    const field = this.settings.fields.get(setting);
    if (field?.value === undefined) return undefined;
    const isWithheld = field.layer.isProviderConfig && !this.isMappable && THINKING_SETTINGS.includes(setting);
    return isWithheld ? undefined : (field as KnownField<T>);
  }

  isAbsent(setting: Setting): boolean {
    return !this.settings.isOpen && !this.settings.fields.has(setting) && this.supposed?.[setting] === undefined;
  }

  /** The vendor's field for a value. */
  wireBinding(setting: Setting, value: Scalar): Binding | undefined {
    return this.capabilities.bindings.find((binding) => canEncode(binding, setting, value));
  }

  /** Whether giving a setting, such as an effort, is itself the switch that turns thinking on. */
  isSwitch(setting: Setting): boolean {
    const { bindings } = this.capabilities;
    const own = bindings.find((binding) => binding.setting === setting);
    if (!own) return false;
    return (
      own.needs !== undefined || bindings.some(({ setting, path }) => setting === 'mode' && isSamePath(path, own.path))
    );
  }

  holds(condition: Condition = 'always'): boolean {
    if (condition === 'always') return true;
    if (condition === 'budgeted') return this.thinks === true && this.settings.fields.has('budget');
    if (condition === 'several-tools') return (this.wireField('tools')?.items.length ?? 0) > 1;
    return this.thinks === (condition === 'thinking');
  }

  /** A top-level field of the request, in whichever layer holds it. */
  wireField(key: string): NodePath | undefined {
    for (const { base, path, isProviderConfig } of this.site.layers) {
      const place = isProviderConfig ? undefined : base.get(...path, key);
      if (place) return place;
    }
    return undefined;
  }

  get hasTools(): boolean {
    const tools = this.wireField('tools');
    return tools !== undefined && (tools.isUnknown || tools.items.length > 0);
  }

  get turns(): Turn[] {
    this.cachedTurns ??= this.readTurns();
    return this.cachedTurns;
  }

  private readTurns(): Turn[] {
    const { site, protocol, capabilities } = this;
    // A half-typed conversation proves nothing about what it lacks.
    if (site.kind !== 'request' || site.root.tree.fault) return [];
    const entries = this.wireField(protocol.conversation.key)?.items ?? [];
    const turns = entries.map((entry, index) => protocol.readTurn(entry, entries[index + 1]));
    if (!site.isKnownByShape) return turns;
    // A row of a data set looks like a request, but ends with the reply, or has the roles of some model's own template.
    const hasOwnRoles = site.model !== undefined && !capabilities.family && turns.some(({ badRole }) => badRole);
    return hasOwnRoles || turns.at(-1)?.speaker === 'assistant' ? [] : turns;
  }

  /** The turns since the user last spoke. */
  get currentLoop(): Turn[] {
    return this.turns.slice(this.turns.findLastIndex(({ speaker }) => speaker === 'user' || speaker === 'unknown') + 1);
  }

  private inferThinking(): boolean | undefined {
    const { thinking, aliases, hidesThinking } = this.capabilities;
    const { fields } = this.settings;
    const mode = fields.get('mode')?.value ?? this.supposed?.mode;
    if (thinking === 'always') return mode === 'disabled' ? undefined : true;
    if (thinking === 'never') return mode === 'enabled' ? undefined : false;
    const effort = fields.get('effort')?.value ?? this.supposed?.effort;
    if (mode === 'disabled' || aliases?.[String(effort)] === 'off') return false;
    if (mode === 'enabled') return true;
    if (!this.isAbsent('mode')) return undefined;
    if (
      (['effort', 'budget'] as const).some(
        (setting) => fields.get(setting)?.binding.turnsOn ?? (fields.has(setting) && this.isSwitch(setting)),
      )
    )
      return true;
    if (hidesThinking && fields.get('summary')?.value === 'shown' && this.isSwitch('summary')) return true;
    return thinking === 'on' || thinking === 'off' ? thinking === 'on' : undefined;
  }
}
