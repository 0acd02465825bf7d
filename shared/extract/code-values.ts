// The model and the URL of a call in source code.
import type { NamedValue } from '../calls/call-site';
import type { CodeCall } from '../syntax/code/call';
import type { Program } from '../syntax/code/program';
import { stringValueOf } from '../syntax/code/text';
import { isPlaceholder, type NodePath } from '../syntax/node-path';

/** A branch that tests one of these may never run with the default model. */
const CHOOSES_MODEL = /model|provider|reason|engine|deployment/i;

/** A URL that is only a default, as in `os.getenv("URL", "https://…")`, is the fallback. */
export function urlIn(program: Program, at: NodePath): NamedValue {
  const text = stringValueOf(program, at);
  if (text && !text.isDefault && !at.isOverridable) return { value: text.value };
  const { start, end } = at.written;
  const written = /https?:\/\/[\w.:-]+[\w./-]*(?=["'`])/.exec(at.tree.text.slice(start, end))?.[0];
  return { fallback: text && !isPlaceholder(text.value) ? text.value : written };
}

export function modelIn(call: CodeCall, at: NodePath): NamedValue {
  const isBypassed = at.written.kind === 'alias' && call.conditions.some((condition) => CHOOSES_MODEL.test(condition));
  return { value: isBypassed ? undefined : at.name, at, isInherited: at.isImported };
}

/** The URL where a finding can mark it: if it is written out in the file of `call`. */
export const urlHere = (call: CodeCall, at: NodePath | undefined, url: NamedValue | undefined): NodePath | undefined =>
  at?.tree === call.program.tree && url?.value !== undefined && !at.isImported ? at : undefined;
