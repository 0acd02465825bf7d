import type { CodeCall } from '../../syntax/code/call';
import type { NodePath } from '../../syntax/node-path';

const SERIALIZERS = ['dumps', 'stringify'];

/** The object in `json.dumps(…)` or `JSON.stringify(…)`, if it is written in the file of `call`. */
export function serializedIn(call: CodeCall, argument: NodePath | undefined): NodePath | undefined {
  const made = call.behind(argument);
  const isSerializer = made?.program === call.program && SERIALIZERS.includes(made.names.at(-1) ?? '');
  return isSerializer ? made.objectArgument(0) : undefined;
}
