import type { NamedValue } from '../../calls/call-site';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { Problem } from '../engine/rule';

type Anchor = Pick<Problem, 'at' | 'span'>;

/** Where to report on a name, which may stand in a URL, or on something that is absent. */
export function placeOf({ site }: ResolvedCall, name: NamedValue | undefined): Anchor {
  return { at: name?.at ?? site.root, span: name?.span };
}

export function onAbsentKey({ site }: ResolvedCall): Anchor {
  const { model, root } = site;
  return { at: root, span: model?.span ?? (model?.at?.inheritedAt ? undefined : model?.at?.span) };
}
