import type { Severity } from '../../base/finding';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { OptionSetting, Setting } from '../../protocols/binding';
import type { CapabilityKey } from '../../protocols/capabilities';
import type { Change } from '../../syntax/edit';
import type { NodePath } from '../../syntax/node-path';
import type { Scalar, Span } from '../../syntax/tree';

/** A fix in the terms of the intent. The bindings spell it, and the syntax splices it. */
export interface FixIntent {
  title: string;
  /** New values. `undefined` removes a setting. */
  set?: Partial<Record<Setting, Scalar | undefined>>;
  model?: string;
  /** Edits of what is no setting, such as a stray key. */
  changes?: Change[];
  safe?: boolean;
}

export interface Problem {
  at: NodePath;
  /** What to underline, when it is not `at`. */
  span?: Span;
  severity: Severity;
  /** The model, the consequence and the remedy. */
  message: string;
  /** The trait that it rests on. An unverified one never gives an error. */
  fact?: CapabilityKey;
  /** It holds on every host. */
  isUniversal?: boolean;
  /** What a field that is never read was meant to set. Faults that this would cure are its effects. */
  requested?: FixIntent['set'];
  fixes?: (FixIntent | undefined)[];
  /** Another model of the vendor's may do what was asked. */
  suggestsModel?: boolean;
}

export interface RuleDoc {
  code: string;
  /** What it reports and why, for the rule's section in the docs. */
  description: string;
  /** A file that draws the finding, in YAML unless it has a name. */
  example: string;
  exampleName?: string;
}

/** What a call may have: a setting, any dialect option, a key that no binding reads, a field given twice, or a conversation. */
export type Topic = Exclude<Setting, OptionSetting> | 'option' | 'stray' | 'overruled' | 'request';

export interface Rule extends RuleDoc {
  /** It runs only on a call that has one of these. Without any, it runs on all. */
  about?: readonly Topic[];
  /** It also runs when the adapter or the dialect is wrong or unreadable. */
  needsNoTarget?: boolean;
  check(call: ResolvedCall): Problem | Problem[] | undefined;
}
