import type { Condition } from '../../protocols/capabilities';
import type { AdapterId } from '../../protocols/registry';
import type { Selector } from '../../syntax/select';
import type { JsonValue } from '../../syntax/tree';
import type { InputKind } from '../floor';
import type { Fault } from './faults';

/** One thing that a vendor rejects or ignores. Each value at `at` that passes all the tests below is a fault. */
export interface Constraint {
  /** An entry of a narrower layer replaces one with the same id. */
  id: string;
  /** Gives the rule, the message and the fix. */
  fault: Fault;
  /** Beside the protocol's places, `$body` is the request, `$rawBody` one that is written out with its URL, and
   * `$unknownField` a top-level key that the protocol lacks. */
  at: Selector;
  /** The tests on text apply to the key, not to the value. */
  of?: 'key';
  matching?: RegExp;
  /** What is accepted. */
  except?: RegExp | readonly string[];
  /** Only the first value past this count is a fault. */
  max?: number;
  /** Only a value that an earlier one has too is a fault. */
  isRepeated?: boolean;
  /** Only a value that is `later` is a fault, once one that is `earlier` has come. Both start from the value. */
  order?: { earlier: Selector; later: Selector };
  /** `at` starts from each of these, and is counted for each. */
  within?: Selector;
  /** Something must be there for the constraint to apply. */
  when?: Selector;
  /** It applies only if it is certain that nothing is there. */
  unless?: Selector;
  condition?: Condition | 'maybe-thinking' | 'streaming' | 'not-streaming';
  /** It applies only if all the headers are known, and this one lacks that text. */
  lacksHeader?: { name: string; text?: string };
  /** The default is `refused`. A fact whose sources conflict, or that may have changed, is `possibly-refused`. */
  outcome?: 'refused' | 'possibly-refused' | 'ignored' | 'harmless';
  /** What to write instead, or what is missing: for the message and the fix. */
  use?: JsonValue;
  /** The vendor's error message. */
  wording?: RegExp;
  source: string;
}

/** Constraints, and where they hold. With no `hosts`, `models` or `lacksInput`, the protocol demands them. */
export interface ConstraintLayer {
  adapters?: readonly AdapterId[];
  /** Dialect ids. */
  hosts?: readonly string[];
  /** Matches a model's key, which is the same on every host: "gpt-5-2" or "claude-opus-4-6". */
  models?: RegExp;
  /** The generated data says that the model does not take this. */
  lacksInput?: InputKind;
  /**
   * For a layer without `hosts`: where else it holds, beside the host of the model's maker. There it gives no error.
   * - `resellers`, the default, are the clouds that serve the maker's own API.
   * - `known-hosts` are all in the catalogue, as no gateway can make up for it.
   * - `any-host` is for what an open model's chat template does.
   */
  reach?: 'resellers' | 'known-hosts' | 'any-host';
  exceptHosts?: readonly string[];
  constraints: readonly Constraint[];
}

export const CHAT: readonly AdapterId[] = ['openai-completions'];
export const RESPONSES: readonly AdapterId[] = ['openai-responses'];
export const MESSAGES: readonly AdapterId[] = ['anthropic-messages'];
export const CONVERSE: readonly AdapterId[] = ['bedrock-converse'];

export const github = (path: string): string => `https://github.com/${path}`;

/** Projects whose recorded calls show a refusal. */
export const RECORDED = {
  rig: github('0xPlaygrounds/rig/tree/b75850e/tests/cassettes'),
  genai: github('maruel/genai/tree/66b63e6/providers'),
  pydantic: github('pydantic/pydantic-ai/tree/4fda389/tests/models/cassettes'),
};

/** Splits a list of names that is written as one text. */
export const names = (text: string): string[] => text.trim().split(/\s+/);

/** Any of the names, as one step of a selector. */
export const anyKey = (text: string): string => names(text).join('|');

/** Matches the keys of these models. Each may be a pattern, and is written with its dots: "gpt-5.2". */
export const modelsOf = (ids: string): RegExp => new RegExp(`^(?:${anyKey(ids).replaceAll('.', '-')})$`);

/** The layers for a maker's API: on its own host for any model, and elsewhere for its models. */
export const wherever = (maker: string, models: RegExp, layer: ConstraintLayer): ConstraintLayer[] => [
  { ...layer, models },
  { ...layer, hosts: [maker] },
];

/** The same constraint, where it is not certain. */
export const doubtful = (constraint: Constraint, source = constraint.source): Constraint =>
  constraint.outcome && source === constraint.source
    ? constraint
    : { ...constraint, outcome: constraint.outcome ?? 'possibly-refused', source };

/** The schemas that a vendor enforces. */
export const STRICT = '$strictToolSchema|$strictOutputSchema';
