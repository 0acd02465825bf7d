// A failed request is held against every constraint of its protocol. Behind a gateway no rule knows the vendor, but
// the vendor's error then says which constraint it means.

import type { Message } from '../base/message';
import type { ResolvedCall } from '../calls/resolved-call';
import { constraintsOn } from '../catalog/constraints';
import { remedyFor } from '../lint/constraints/describe';
import { RequestScope } from '../lint/constraints/request-scope';
import { violationsIn } from '../lint/constraints/violations';
import type { Span } from '../syntax/tree';

const MAX_PLACES_PER_CONSTRAINT = 20;

/** A value in a request that an error with this wording would be about. */
export interface RefusalPlace {
  wording: RegExp;
  remedy: Message;
  pointer: string;
  span: Span;
}

export function refusalPlacesIn(call: ResolvedCall): RefusalPlace[] {
  const scope = new RequestScope(call);
  return constraintsOn(call.capabilities.adapter).flatMap((constraint) => {
    const { wording } = constraint;
    if (!wording) return [];
    return violationsIn(scope, [{ constraint, owner: 'host' }])
      .slice(0, MAX_PLACES_PER_CONSTRAINT)
      .map(({ at: { pointer, span } }) => ({ wording, remedy: remedyFor(constraint), pointer, span }));
  });
}
