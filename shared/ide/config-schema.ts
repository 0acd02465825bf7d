import { render } from '../base/message';
import { allowedValuesOf } from '../calls/codec';
import { type KeyTree, keyTreeOf } from '../calls/key-tree';
import { CONFIG_KEYS, configBindingsFor, descriptionOf, EXTRA_KEY, schemaOf } from '../calls/settings';
import { adaptersOf, type Matrix } from '../catalog/matrix';
import type { Dialect } from '../catalog/types';
import type { Binding, Setting } from '../protocols/binding';
import { EFFORTS } from '../protocols/capabilities';
import { ADAPTER_IDS } from '../protocols/registry';
import { isRecord } from '../syntax/tree';
import { dryRun, requiredSettings, type SettingValues } from './dry-run';

const PLACEHOLDER = {
  type: 'string',
  pattern: '\\$[{(A-Za-z_]|\\{\\{',
  description: 'A variable that is filled in later.',
};
const OR_UNSET = [{ type: 'null' }, { $ref: '#/definitions/placeholder' }];

const either = (schema: object, description?: string): object => ({ description, anyOf: [schema, ...OR_UNSET] });

function schemaFor(binding: Binding): object {
  const { description: _, ...schema } = schemaOf(binding);
  const description = descriptionOf(binding);
  if (!binding.values) return either(schema, description);
  const listed = { enum: [...(binding.also ?? []).map(([encoded]) => encoded), ...allowedValuesOf([binding])] };
  return either(
    Object.values(binding.values).some(isRecord) ? { anyOf: [listed, { type: 'object' }] } : listed,
    description,
  );
}

function propertiesOf(keys: KeyTree): Record<string, object> {
  const section = (child: KeyTree): object =>
    either({ type: 'object', properties: propertiesOf(child), additionalProperties: false });
  return Object.fromEntries(
    [...keys.children].map(([key, child]) => [key, child.own[0] ? schemaFor(child.own[0]) : section(child)]),
  );
}

/** Forbids the modes and efforts that each family of a dialect does not support. */
function familyRules(matrix: Matrix, dialect: Dialect): object[] {
  return adaptersOf(dialect).flatMap((adapter, index) =>
    dialect.families.flatMap((family) => {
      const capabilities = matrix.resolve(dialect, adapter, family.ids[0]);
      if (capabilities?.family !== family) return [];
      const isRefused = (requested: SettingValues): boolean =>
        !requiredSettings(matrix, capabilities, family.ids[0] as string, requested) &&
        dryRun(matrix, capabilities, family.ids[0] as string, requested).problems.some(
          ({ severity }) => severity === 'error',
        );
      const refused = (setting: Setting, values: readonly string[]): object | undefined => {
        const lacking = values.filter((value) => isRefused({ [setting]: value }));
        return lacking.length > 0 ? { not: { enum: lacking } } : undefined;
      };
      const properties = { mode: refused('mode', ['enabled', 'disabled']), effort: refused('effort', EFFORTS) };
      if (!properties.mode && !properties.effort) return [];
      const target = { adapter: { const: adapter }, dialect: { const: dialect.id }, model: { enum: family.ids } };
      const required = ['dialect', 'model', ...(index === 0 ? [] : ['adapter'])];
      // biome-ignore lint/suspicious/noThenProperty: JSON Schema names the keyword so.
      return [{ if: { properties: target, required }, then: { properties: { thinking: { properties } } } }];
    }),
  );
}

/** A JSON Schema of one provider config, for tools that cannot run the linter. */
export function configSchema(matrix: Matrix): object {
  const endpoints = matrix.dialects.flatMap((dialect) =>
    adaptersOf(dialect).flatMap((adapter) => matrix.resolve(dialect, adapter, undefined) ?? []),
  );
  const keys = keyTreeOf([...new Set(endpoints.flatMap((capabilities) => [...configBindingsFor(capabilities)]))]);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'LLM Dialect provider config',
    type: 'object',
    required: ['model'],
    definitions: { placeholder: PLACEHOLDER },
    properties: {
      adapter: either({ enum: ADAPTER_IDS }, render(CONFIG_KEYS.adapter)),
      dialect: either({ enum: matrix.dialects.map(({ id }) => id) }, render(CONFIG_KEYS.dialect)),
      model: { type: 'string', description: render(CONFIG_KEYS.model) },
      base_url: either({ type: 'string' }, render(CONFIG_KEYS.base_url)),
      strict: either({ type: 'boolean' }, render(CONFIG_KEYS.strict)),
      [EXTRA_KEY]: either({ type: 'object' }, render(CONFIG_KEYS.extra_fields)),
      ...propertiesOf(keys),
    },
    allOf: matrix.dialects.flatMap((dialect) => familyRules(matrix, dialect)),
  };
}
