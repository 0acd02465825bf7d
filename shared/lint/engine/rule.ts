import type { Message } from '../../base/message';
import type { Outcome } from '../../calls/outcome';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { RequestedSettings } from '../../calls/support';
import type { OptionSetting, Setting } from '../../protocols/binding';
import type { CapabilityKey } from '../../protocols/capabilities';
import type { Change } from '../../syntax/edit';
import type { NodePath } from '../../syntax/node-path';
import type { Span } from '../../syntax/tree';

/** A fix in terms of settings. The bindings turn it into fields, and the syntax turns those into text edits. */
export interface FixIntent {
  title: Message;
  /** New values. `undefined` removes a setting. */
  set?: RequestedSettings;
  model?: string;
  /** Edits of anything else, such as an unknown key. */
  changes?: Change[];
  safe?: boolean;
}

/** What a rule reports. */
export interface Problem {
  at: NodePath;
  /** What to underline, when it is not `at`. */
  span?: Span;
  /** Problems of different kinds on one value are all reported. Without it, a value gets one. */
  kind?: string;
  outcome: Outcome;
  /** First what is wrong, as a sentence that can stand alone. Then the consequence and the remedy. */
  message: [Message, ...(Message | undefined)[]];
  /** The capability that it rests on. An unverified one never gives an error. */
  basis?: CapabilityKey;
  /** The vendor's error message for it. */
  wording?: RegExp;
  /** It holds on every host. */
  isUniversal?: boolean;
  /** What an ignored field was meant to set. Other problems that these settings would solve are not reported. */
  requested?: RequestedSettings;
  fixes?: (FixIntent | undefined)[];
  /** Another model of the vendor's may do what was asked. */
  suggestsModel?: boolean;
}

export interface RuleDoc {
  code: string;
  /** What it reports and why, for the rule's section in the docs. */
  description: string;
  /** A file that gets the finding, in YAML unless it has a name. */
  example: string;
  exampleName?: string;
}

/** What a call may have. Rules that are about none of a call's topics are skipped, which saves most of the work. */
export type Topic =
  | Exclude<Setting, OptionSetting>
  /** Any dialect option. */
  | 'option'
  /** A key that no binding reads. */
  | 'unknown-key'
  /** A field that is given twice. */
  | 'overridden'
  /** A conversation. */
  | 'request'
  /** An adapter, dialect or model that the matrix does not list. */
  | 'unlisted'
  | 'url';

export interface Rule extends RuleDoc {
  /** It runs only on a call that has one of these. Without any, it runs on all. */
  about?: readonly Topic[];
  /** It reads only the model, so it also runs on an id that stands in no call. */
  needsOnlyModel?: boolean;
  /** It also runs when the adapter or the dialect is wrong or unreadable. */
  needsNoTarget?: boolean;
  check(call: ResolvedCall): Problem | Problem[] | undefined;
}
