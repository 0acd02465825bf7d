import type { Range } from '../base/finding';
import { fieldsOf, listOf } from '../base/json';
import type { ResolvedCall } from '../calls/resolved-call';
import { rangeInValue } from '../capture/lines';
import type { CapturedValue } from '../capture/types';
import { PROMPT_LAYOUTS, type PromptLayout } from '../protocols/prompt-layout';
import type { NodePath } from '../syntax/node-path';

/** A place in a request. */
export interface Place {
  /** A JSON Pointer into the request. */
  pointer: string;
  range: Range;
}

/** A value of a request, both parsed and in its tree. */
export interface RequestValue {
  value: unknown;
  at: NodePath;
}

/** Reads a captured request by the layout of its protocol. It holds the whole body, so no digest keeps it. */
export class RequestView {
  readonly layout: PromptLayout;

  constructor(
    readonly call: ResolvedCall,
    private readonly body: CapturedValue,
  ) {
    this.layout = PROMPT_LAYOUTS[call.capabilities.adapter];
  }

  /** The value at the first of these paths that exists. */
  find(paths: readonly string[] = []): RequestValue | undefined {
    const at = paths.map((path) => this.call.site.root.get(...path.split('.'))).find(Boolean);
    return at && this.read(at);
  }

  read(at: NodePath): RequestValue {
    const parsedAt = ({ parent, key }: NodePath): unknown =>
      parent ? (Object(parsedAt(parent)) as Record<string, unknown>)[key] : this.body.value;
    return { value: parsedAt(at), at };
  }

  /** The items of a list. Any other value counts as a list of one. */
  itemsAt(paths?: readonly string[]): RequestValue[] {
    const found = this.find(paths);
    if (!found?.at.isList) return found ? [found] : [];
    return found.at.items.map((at, index) => ({ value: listOf(found.value)[index], at }));
  }

  /** The entries of the conversation. A prompt in plain text is one message of the user. */
  get entries(): RequestValue[] {
    const { key, listKey } = this.call.protocol.conversation;
    return this.itemsAt([listKey ? `${key}.${listKey}` : key]).map(({ value, at }) => ({
      value: typeof value === 'string' ? { role: 'user', content: value } : fieldsOf(value),
      at,
    }));
  }

  placeOf({ pointer, node }: NodePath): Place {
    return { pointer, range: rangeInValue(this.body, node.start, node.end) };
  }
}
