import { PROTOCOLS } from '../protocols/registry';
import type { NodePath } from '../syntax/node-path';
import { decode } from './codec';

/** `auto`, `none`, `required` or `named`, for a value in any protocol's form, such as `{ type: "any" }`. */
export function toolChoiceKind(at: NodePath): string | undefined {
  const bindings = Object.values(PROTOCOLS).flatMap(({ request: { capabilities } }) =>
    capabilities.bindings.filter(({ setting }) => setting === 'tool_choice'),
  );
  return decode(at, bindings)?.value as string | undefined;
}
