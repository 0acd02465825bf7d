import type { Binding } from './binding';

export const EFFORTS = ['minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];

/** `on` and `off` can be switched, and name the default. `optional` can be switched, and its default is not known. */
export const AVAILABILITIES = ['always', 'on', 'off', 'optional', 'never'] as const;
export type Availability = (typeof AVAILABILITIES)[number];

/** `budgeted` is thinking with an explicit token budget. */
export type Condition = 'always' | 'thinking' | 'not-thinking' | 'budgeted' | 'several-tools';

export type NumericSetting =
  'temperature' | 'top_p' | 'top_k' | 'presence_penalty' | 'frequency_penalty' | 'n' | 'max_tokens';

export interface Limit {
  of: readonly NumericSetting[];
  when?: Condition | 'with-temperature';
  /** The values that work, ends included. Without it, none does. */
  only?: readonly [number, number];
  otherwise: 'ignored' | 'refused';
}

export interface Budget {
  min?: number;
  max?: number;
  /** Thinking cannot be turned on without one. */
  required?: boolean;
  /** It must be less than the output limit. */
  belowOutput?: boolean;
  /** The name of a feature that lifts that limit in a request with tools. The body need not show it. */
  liftedBy?: string;
}

/** An unsupported setting that some vendors reject and others ignore. */
export type Refusable = 'on' | 'off' | 'effort' | 'effort-while-off' | 'budget' | 'history' | 'unknown-field';

/** What a model permits. A capability that is left out is unknown, and is not checked. */
export interface Capabilities {
  thinking?: Availability;
  /** The levels that really differ. Empty when the model has no effort control. */
  efforts?: readonly Effort[];
  defaultEffort?: Effort;
  /** Further levels on which the sources conflict. They are neither offered nor reported. */
  doubtfulEfforts?: readonly Effort[];
  /** Values that are accepted but run as another level, or stop thinking. */
  aliases?: Readonly<Record<string, Effort | 'off'>>;
  /** The highest effort that still has a meaning with thinking off. */
  effortWithoutThinking?: Effort;
  budget?: Budget | false;
  /** An effort and a budget cannot be sent together. */
  effortOrBudget?: boolean;
  /** Whether the reasoning of earlier turns is read again. */
  history?: Availability;
  /** Readable thinking comes only when it is asked for. */
  hidesThinking?: boolean;
  limits?: readonly Limit[];
  /** A request must state its output limit. */
  needsOutputLimit?: boolean;
  /** The output limit that the vendor advises for tool loops. */
  advisedOutput?: number;
  streamsOnly?: Condition;
  /** When each kind of forced tool choice is refused. */
  refusedToolChoices?: { required?: Condition; named?: Condition };
  toolsExcludeThinking?: boolean;
  /** Dialect options that can have only one value. */
  fixedOptions?: Readonly<Record<string, boolean | string>>;
  /** Words in a prompt that switch thinking. */
  promptSwitches?: { enabled: string; disabled: string };
  /** What happens when a tool loop comes back without its reasoning, in the turns that `scope` names. */
  replay?: {
    scope: 'current-loop' | 'tool-turns';
    otherwise: 'refused' | 'degraded';
    /** It is asked for only in a request that has tools, and then of every assistant turn. */
    followsTools?: boolean;
  };
  /** The one field of a replayed message in which the host looks for its reasoning. */
  reasoningField?: string;
  /** What must come back with its signature. */
  signed?: 'thinking' | 'calls';
  /** A replayed reasoning item must be followed by the item that was produced with it. */
  pairsReasoning?: boolean;
  /** No message may come between a call and its result, though the protocol allows it. */
  pairsTightly?: boolean;
  /** Roles that the host takes beside the protocol's. */
  extraRoles?: readonly string[];
  /** The host takes unpaired tool calls and unknown roles. */
  laxConversation?: boolean;
  refuses?: readonly Refusable[];
  /** The host's own top-level fields that are not settings, but have the same name as another dialect's. */
  ownFields?: readonly string[];
  /** Replaces the bindings of the settings that it names. */
  bindings?: readonly Binding[];
  /** Capabilities that have no source, or sources that conflict. They never give an error. */
  unverified?: readonly CapabilityKey[];
}

export type CapabilityKey = Exclude<keyof Capabilities, 'unverified'>;
