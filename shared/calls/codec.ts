import { type Binding, type Setting, TOOL_NAME } from '../protocols/binding';
import type { NodePath } from '../syntax/node-path';
import { isRecord, type JsonValue, type Scalar, withValue } from '../syntax/tree';
import { schemaOf } from './settings';

export interface Write {
  path: readonly string[];
  value: JsonValue;
}

/** The object that these writes make. Later ones win. */
export const objectFrom = (writes: Write[]): JsonValue | undefined =>
  writes.reduce<JsonValue | undefined>((sum, { path, value }) => withValue(sum, path, value), undefined);

export const isSamePath = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((key, index) => key === b[index]);

/** Whether a value has all that a spelling shows. */
function fits(place: NodePath | undefined, spelling: JsonValue, ignoresCase: boolean): boolean {
  if (!place) return false;
  if (spelling === TOOL_NAME) return true;
  if (Array.isArray(spelling)) return spelling.every((item, index) => fits(place.items[index], item, ignoresCase));
  if (isRecord(spelling)) {
    return (
      place.node.kind === 'object' &&
      Object.entries(spelling).every(([key, inner]) => fits(place.get(key), inner, ignoresCase))
    );
  }
  const { scalar } = place;
  return scalar === spelling || (ignoresCase && String(scalar).toUpperCase() === String(spelling).toUpperCase());
}

function hasType(value: Scalar | undefined, binding: Binding, isProviderConfig: boolean): boolean {
  const schema = schemaOf(binding);
  if (schema.enum) return schema.enum.some((allowed) => allowed === value);
  if (schema.type !== 'integer') return typeof value === schema.type;
  // On the wire, the vendor's own limits decide on the range.
  return (
    Number.isInteger(value) && (!isProviderConfig || (value as number) >= (schema.minimum ?? Number.NEGATIVE_INFINITY))
  );
}

export interface Decoded {
  binding: Binding;
  value: Scalar;
}

/** Our value for what is written at `place`, by the first of its bindings that knows it. */
export function decode(
  place: NodePath,
  bindings: readonly Binding[],
  style: { isProviderConfig?: boolean; isProtobuf?: boolean } = {},
): Decoded | undefined {
  const isLax = style.isProtobuf === true;
  for (const binding of bindings) {
    for (const value in binding.values)
      if (fits(place, binding.values[value] as JsonValue, isLax)) return { binding, value };
    for (const [spelling, value] of binding.also ?? []) if (fits(place, spelling, isLax)) return { binding, value };
  }
  const value = isLax && /^-?[\d.]+$/.test(place.text ?? '') ? Number(place.text) : place.scalar;
  const binding = bindings.find((each) => !each.values && hasType(value, each, style.isProviderConfig === true));
  return binding && { binding, value: value as Scalar };
}

export const canEncode = (binding: Binding, setting: Setting, value: Scalar): boolean =>
  binding.setting === setting &&
  !binding.isFallback &&
  (!binding.values || Object.hasOwn(binding.values, String(value)));

/** The fields that give a setting a value: the binding's own last, after any switch that it needs. */
export function encode(binding: Binding, value: Scalar): Write[] {
  const own = { path: binding.path, value: binding.values ? (binding.values[String(value)] as JsonValue) : value };
  return binding.needs ? [binding.needs, own] : [own];
}

/** The values that can be written at one path, or nothing when any of a type will do. */
export function allowedValuesOf(bindings: readonly Binding[]): Scalar[] {
  const listed = bindings.flatMap((binding) => [
    ...Object.values(binding.values ?? {}),
    ...(schemaOf(binding).enum ?? []),
  ]);
  return listed.filter((value): value is Scalar => typeof value !== 'object');
}
