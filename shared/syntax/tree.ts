import type { Message } from '../base/message';
import type { Notation } from './notation';
import type { Outline } from './outline';

/** Offsets in UTF-16 units; the end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface OffsetEdit extends Span {
  text: string;
}

export type Scalar = string | number | boolean | null;
export type JsonValue = Scalar | JsonValue[] | { [key: string]: JsonValue };

/** Source text, to be written out as it is. */
export class Verbatim {
  constructor(readonly text: string) {}
}

export type Writable = Scalar | Verbatim | Writable[] | { [key: string]: Writable };

export interface Member {
  key: string;
  /** Where the key starts. */
  start: number;
  keyEnd: number;
  value: Node;
  /** JavaScript's `{ model }`, in which the key is also the value. */
  isShorthand?: boolean;
  /** YAML's `<<`. Only an edit needs to see it, as the members that it brings stand beside it. */
  isMergeKey?: boolean;
  /** A spread that cannot be read follows it, and may set the same key. */
  isOverridable?: boolean;
  /** Only a branch sets it, as in `if tools: params["tools"] = tools`. Its value counts as unknown. */
  isConditional?: boolean;
  /** The whole of `params["top_p"] = 0.5`, for a member that is a statement or a line of its own. */
  statement?: Span;
  /** The syntax would break without it. */
  isRequired?: boolean;
  /** The merge key or spread through which this member is inherited, and the object in which it is written. */
  via?: Span & { owner: ObjectNode };
}

export interface ObjectNode extends Span {
  kind: 'object';
  members: Member[];
  /** Between braces, as an indented YAML block, as the keyword arguments of a call, or as separate statements. */
  form: 'braces' | 'block' | 'arguments' | 'statements';
  /** It may have members that cannot be read, such as those of a spread. */
  isOpen?: boolean;
  /** Where its expression starts, when that is before its bracket, as in `dict(…)`. */
  outerStart?: number;
}

/** A name or an expression that stands for a value written elsewhere. */
export interface AliasNode extends Span {
  kind: 'alias';
  target: Node;
  /** The value is only a default, as in `os.getenv("MODEL", "kimi-k3")`. */
  isDefault?: boolean;
  /** The value is written in another file, so `target` is a copy with the span of the alias. */
  isImported?: boolean;
}

export type Node =
  | ObjectNode
  | (Span & { kind: 'array'; items: Node[] })
  | (Span & { kind: 'scalar'; value: Scalar })
  | AliasNode
  /** An expression, a variable or a half-typed value. */
  | (Span & { kind: 'unknown' });

export interface SyntaxFault extends Span {
  message: Message;
}

/** JSON, YAML, Python or JavaScript values, with where they stand. */
export interface Tree {
  text: string;
  roots: Node[];
  /** In order. */
  comments: Span[];
  notation: Notation;
  /** The first syntax error. */
  fault?: SyntaxFault;
  /** Set when `text` was lifted out of the file, as a curl command's body is. */
  origin?: SourceMap;
  /** Set for a program, whose structure its roots do not show. */
  outline?(): Outline;
}

export interface SourceMap {
  locate(span: Span): Span;
  /** Gives nothing when the edit would break the quoting around it. */
  translate(edit: OffsetEdit): OffsetEdit | undefined;
}

export const isRecord = <T>(value: T): value is Extract<T, { [key: string]: Writable }> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Verbatim);

/** A copy of `target` with `value` at `path`, or with nothing there when `value` is undefined. */
export function withValue<T extends Writable>(
  target: T | undefined,
  path: readonly string[],
  value: T | undefined,
): T | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const entries = new Map(isRecord(target) ? (Object.entries(target) as [string, T][]) : []);
  const inner = withValue(entries.get(key), rest, value);
  if (inner === undefined) entries.delete(key);
  else entries.set(key, inner);
  return entries.size > 0 ? (Object.fromEntries(entries) as Writable as T) : undefined;
}
