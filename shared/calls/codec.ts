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

/** Whether a value contains an encoded one: `{ type: "tool", name: "tides" }` contains `{ type: "tool" }`. */
function fits(at: NodePath | undefined, encoded: JsonValue, ignoresCase: boolean): boolean {
  if (!at) return false;
  if (encoded === TOOL_NAME) return true;
  if (Array.isArray(encoded)) return encoded.every((item, index) => fits(at.items[index], item, ignoresCase));
  if (isRecord(encoded)) {
    return (
      at.node.kind === 'object' &&
      Object.entries(encoded).every(([key, inner]) => fits(at.get(key), inner, ignoresCase))
    );
  }
  const { scalar } = at;
  return scalar === encoded || (ignoresCase && String(scalar).toUpperCase() === String(encoded).toUpperCase());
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

/** Our value for what is written at `at`, by the first of its bindings that knows it. */
export function decode(
  at: NodePath,
  bindings: readonly Binding[],
  style: { isProviderConfig?: boolean; isProtobuf?: boolean } = {},
): Decoded | undefined {
  const isProtobuf = style.isProtobuf === true;
  for (const binding of bindings) {
    for (const value in binding.values)
      if (fits(at, binding.values[value] as JsonValue, isProtobuf)) return { binding, value };
    for (const [encoded, value] of binding.also ?? []) if (fits(at, encoded, isProtobuf)) return { binding, value };
  }
  const value = isProtobuf && /^-?[\d.]+$/.test(at.text ?? '') ? Number(at.text) : at.scalar;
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
