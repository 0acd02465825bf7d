// A framework is a set of tables: its functions, the APIs that they call, and what becomes of each option.
import type { AdapterId } from '../../protocols/registry';
import type { CodeCall } from '../../syntax/code/call';
import type { OptionTable } from '../option-tables';

/** How a framework calls one API. */
export interface Backend {
  adapter: AdapterId;
  /** Its host, unless it is given a URL. */
  dialect?: string;
  /** The same, for a client that is often sent elsewhere by an environment variable. */
  usualDialect?: string;
  /** What it adds to a base URL. */
  adds?: string;
  /** Where two set the same field, the earlier wins. */
  sends: readonly OptionTable[];
  /** Options from which the framework makes others that we do not predict. */
  opaque?: readonly string[];
  /** With one of these options, it calls another API. */
  instead?: { when: readonly string[]; backend: Backend };
}

/** A function or a class that takes a model, and options for it. */
export interface FrameworkFunction {
  /** Set for a model's own class. Otherwise the model argument tells. */
  backend?: Backend;
  /** The argument that holds the options, if they are not arguments themselves. */
  optionsIn?: string;
}

/** A model's name as a string, such as "anthropic:claude-opus-5". */
export interface ModelStrings {
  separator: string;
  prefixes: Readonly<Record<string, Backend>>;
  /** An argument that takes the place of the prefix. */
  providerOptions?: readonly string[];
  /** The prefix of an id that has none: a fixed one, or the id's maker if that is listed. */
  implied: string | readonly string[];
  /** Functions that send every such model elsewhere. */
  redirectedBy?: readonly string[];
}

export interface Framework {
  id: string;
  name: string;
  language: 'python' | 'javascript';
  packages: readonly string[];
  functions: Readonly<Record<string, FrameworkFunction>>;
  strings?: ModelStrings;
  /** Classes that only hold options. */
  records?: readonly string[];
  /** For models that none of `functions` makes: the backends that they may have, and how to tell which. */
  providers?: {
    backends: readonly Backend[];
    /** `client` is the call that has the base URL. */
    of(model: CodeCall): { backend: Backend; client?: CodeCall } | undefined;
  };
}
