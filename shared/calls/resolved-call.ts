import { quote } from '../base/format';
import type { Matrix, ResolvedCapabilities } from '../catalog/matrix';
import type { Binding, Setting } from '../protocols/binding';
import type { Limit } from '../protocols/capabilities';
import { endpointAt, PROTOCOLS } from '../protocols/registry';
import type { RequestProtocol, Turn } from '../protocols/request-protocol';
import type { NodePath } from '../syntax/node-path';
import type { Scalar } from '../syntax/tree';
import type { BaseUrl, CallSite, Layer } from './call-site';
import { canEncode, isSamePath } from './codec';
import { type CallSettings, type Field, readSettings } from './read-settings';
import { THINKING_SETTINGS } from './settings';
import { type Target, targetOf } from './target';
import { toolChoiceKind } from './tool-choice';

export type KnownField<T extends Scalar = Scalar> = Field & { value: T };

/** What one call asks for, and of whom, in terms that do not depend on how it was written. */
export class ResolvedCall {
  readonly target: Target;
  readonly capabilities: ResolvedCapabilities;
  readonly protocol: RequestProtocol;
  readonly settings: CallSettings;
  /** Whether the model will think. Undefined when that is not known, or when the requested mode is unsupported. */
  readonly thinks: boolean | undefined;
  private cachedTurns?: Turn[];

  constructor(
    readonly site: CallSite,
    readonly matrix: Matrix,
    /** Settings to assume, such as the mode that an ignored `enable_thinking: false` was meant to set. */
    private readonly assumed?: Partial<Record<Setting, Scalar>>,
  ) {
    this.target = targetOf(site, matrix);
    this.capabilities = this.target.capabilities;
    this.protocol = PROTOCOLS[this.capabilities.adapter].request;
    this.settings = readSettings(site, this.capabilities);
    const thinks = this.inferThinking();
    this.thinks = this.isSwitchedLater(thinks) ? undefined : thinks;
  }

  get protocolName(): string {
    return PROTOCOLS[this.capabilities.adapter].name;
  }

  /** The vendor's name, or the protocol's if the host is not a known one. */
  get hostName(): string {
    const { dialect } = this.capabilities;
    return dialect === this.matrix.generic ? this.protocolName : dialect.name;
  }

  /** What a message calls the model. Without an id, only facts about the host apply, so it names the host. */
  get modelName(): string {
    const model = this.site.model?.value;
    if (!model) return this.hostName;
    return this.capabilities.family ? model : quote(model);
  }

  /** Whether thinking options can be mapped: the model is listed, or its host serves any. */
  get isMappable(): boolean {
    const { family, dialect } = this.capabilities;
    return this.target.isResolved && (family !== undefined || dialect.servesAnyModel === true);
  }

  /** A setting whose value is known and can be checked. */
  get<T extends Scalar = Scalar>(setting: Setting): KnownField<T> | undefined {
    const field = this.settings.fields.get(setting);
    if (field?.value === undefined) return undefined;
    const isWithheld = field.layer.isProviderConfig && !this.isMappable && THINKING_SETTINGS.includes(setting);
    return isWithheld ? undefined : (field as KnownField<T>);
  }

  isAbsent(setting: Setting): boolean {
    return !this.settings.isOpen && !this.settings.fields.has(setting) && this.assumed?.[setting] === undefined;
  }

  /** The layer in which a setting, an invalid value or an unknown key was read. */
  layerOf(at: NodePath): Layer | undefined {
    const { fields, invalid, unknownKeys } = this.settings;
    return [...fields.values(), ...invalid, ...unknownKeys].find((each) => each.at === at)?.layer;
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

  holds(condition: Limit['when'] = 'always'): boolean {
    if (condition === 'always') return true;
    if (condition === 'budgeted') return this.thinks === true && this.settings.fields.has('budget');
    if (condition === 'with-temperature') return this.get('temperature') !== undefined;
    if (condition === 'several-tools') return (this.wireField('tools')?.items.length ?? 0) > 1;
    return this.thinks === (condition === 'thinking');
  }

  /** A top-level field of the request, in whichever layer holds it. */
  wireField(key: string): NodePath | undefined {
    const { optionsKey } = this.protocol;
    for (const { base, path, bindings, skips } of this.site.layers) {
      const fields = bindings || skips?.(key) ? undefined : base.get(...path);
      const at = fields?.get(key) ?? (optionsKey && fields?.get(optionsKey, key));
      if (at) return at;
    }
    return undefined;
  }

  get hasTools(): boolean {
    const tools = this.wireField('tools');
    return tools !== undefined && (tools.isUnknown || tools.items.length > 0);
  }

  /** A config does not show the tools that the application adds. */
  get mayHaveTools(): boolean {
    return this.site.kind !== 'request' || this.hasTools;
  }

  /** `auto`, `none`, `required` or `named`. */
  get toolChoice(): Scalar | undefined {
    const choice = this.get('tool_choice');
    return choice?.layer.isProviderConfig ? toolChoiceKind(choice.at) : choice?.value;
  }

  /** A config asks for a stream, or leaves that open for a model that needs one. */
  get streams(): boolean {
    const { streamsOnly } = this.capabilities;
    if (!this.isAbsent('stream')) return this.get('stream')?.value === true;
    return streamsOnly !== undefined && this.holds(streamsOnly);
  }

  /** An absent `stream` is false in a request. In a config, it is not decided yet. */
  get isStreamingOff(): boolean {
    const stream = this.get('stream');
    if (stream) return stream.value === false;
    if (this.protocol.streamHeader) return false;
    return this.site.kind === 'request' && !this.site.isStreamed && this.isAbsent('stream');
  }

  /** The text has a syntax error, so something that seems to be missing may only be misread. */
  get isHalfTyped(): boolean {
    return this.site.root.tree.fault !== undefined;
  }

  /** A URL or an SDK shows that this is sent. A row of a data set only looks like a request. */
  get isSentRequest(): boolean {
    return this.site.kind === 'request' && !this.site.isKnownByShape;
  }

  /** It is a whole request for a reply, unlike one to `/v1/messages/count_tokens`. */
  get asksForReply(): boolean {
    const { kind, url } = this.site;
    return kind === 'request' && endpointAt(url?.value ?? '') !== undefined && !this.isHalfTyped;
  }

  /** The URL of a request that is written out, unlike the base URL of a client or a tool. */
  get wholeUrl(): string | undefined {
    const { isThirdParty, isUrlWhole, url } = this.site;
    return this.isSentRequest && (isUrlWhole || !isThirdParty) ? url?.value : undefined;
  }

  /** A provider config's base URL is meant for the protocol's own SDK, though its application may have another client. */
  get baseUrl(): BaseUrl | undefined {
    const { kind, url, baseUrl } = this.site;
    if (baseUrl || kind !== 'config' || !url?.at) return baseUrl;
    return { at: url.at, adds: this.protocol.pathFor('model', false), isAssumed: true };
  }

  /** Nothing says where the call goes: no config, no URL and no listed model. */
  get hasNoHost(): boolean {
    const { kind, url } = this.site;
    return this.capabilities.dialect === this.matrix.generic && kind !== 'config' && !url?.value;
  }

  /** Another tool's file may name models that only that tool knows. */
  get allowsUnlistedModel(): boolean {
    return this.site.isThirdParty === true;
  }

  /** The adapter, where the user chooses it. In a request, it follows from the URL or the SDK. */
  get chosenAdapter(): NodePath | undefined {
    return this.site.kind === 'config' ? this.site.adapter?.at : undefined;
  }

  /** Whether an `adapter` key can be written. */
  get canChooseAdapter(): boolean {
    return this.site.kind === 'config' && !this.site.isThirdParty;
  }

  get turns(): Turn[] {
    this.cachedTurns ??= this.readTurns();
    return this.cachedTurns;
  }

  private readTurns(): Turn[] {
    const { site, protocol, capabilities } = this;
    // A half-typed conversation proves nothing about what it lacks.
    if (site.kind !== 'request' || this.isHalfTyped) return [];
    const { key, listKey } = protocol.conversation;
    const conversation = this.wireField(key);
    const entries = (listKey ? conversation?.get(listKey) : conversation)?.items ?? [];
    const turns = entries.map((entry, index) => protocol.readTurn(entry, entries[index + 1]));
    if (!site.isKnownByShape) return turns;
    // A row of a data set looks like a request, but ends with the reply, or has roles such as "human" and "gpt".
    const hasOwnRoles = site.model !== undefined && !capabilities.family && turns.some(({ badRole }) => badRole);
    return hasOwnRoles || turns.at(-1)?.speaker === 'assistant' ? [] : turns;
  }

  /** The turns since the user last spoke. */
  get currentLoop(): Turn[] {
    return this.turns.slice(this.turns.findLastIndex(({ speaker }) => speaker === 'user' || speaker === 'unknown') + 1);
  }

  /** A turn's own effort says the opposite of the request's. Which of them a vendor validates against is not documented. */
  private isSwitchedLater(thinks: boolean | undefined): boolean {
    const effort = this.site.kind === 'request' ? this.turns.findLast((turn) => turn.effort)?.effort : undefined;
    if (!effort || this.capabilities.thinking === 'always' || !this.isSwitch('effort')) return false;
    return effort.isUnknown || (effort.text !== 'none') !== thinks;
  }

  private inferThinking(): boolean | undefined {
    const { thinking, aliases, hidesThinking } = this.capabilities;
    const { fields } = this.settings;
    const mode = fields.get('mode')?.value ?? this.assumed?.mode;
    if (thinking === 'always') return mode === 'disabled' ? undefined : true;
    if (thinking === 'never') return mode === 'enabled' ? undefined : false;
    const effort = fields.get('effort')?.value ?? this.assumed?.effort;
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
