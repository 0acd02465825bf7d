import type { Named } from '../../calls/call-site';
import type { Intent } from '../../calls/resolved-call';
import type { Problem } from '../engine/rule';

type Anchor = Pick<Problem, 'at' | 'span'>;

/** Where to report on a name, which may stand in a URL, or on something that is absent. */
export function placeOf({ subject }: Intent, name: Named | undefined): Anchor {
  return { at: name?.at ?? subject.root, span: name?.span };
}

export function onAbsentKey({ subject }: Intent): Anchor {
  const { model, root } = subject;
  return { at: root, span: model?.span ?? (model?.at?.borrowedAt ? undefined : model?.at?.span) };
}
