import type { NamedValue } from '../../calls/call-site';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { Problem } from '../engine/rule';

type Location = Pick<Problem, 'at' | 'span'>;

/** Where to report a name. It may be outside the body, as in `/models/gemini-9:generateContent`. */
export function locationOf({ site }: ResolvedCall, name: NamedValue | undefined): Location {
  return { at: name?.at ?? site.root, span: name?.span };
}

/** A missing key is reported on the model. */
export function onAbsentKey({ site }: ResolvedCall): Location {
  const { model, root } = site;
  return { at: root, span: model?.span ?? (model?.at?.inheritedAt ? undefined : model?.at?.span) };
}
