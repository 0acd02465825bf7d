import { listOf } from '../../base/format';
import type { Intent } from '../../calls/resolved-call';
import { adaptersOf } from '../../catalog/matrix';
import { asAdapterId } from '../../protocols/registry';
import { placeOf } from '../checks/report-location';
import type { Problem, Remedy, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

function unservedByHost(intent: Intent): Problem | undefined {
  const { subject, matrix, target } = intent;
  const dialect = subject.dialect ? matrix.dialect(subject.dialect.value) : target.urlDialect;
  const adapter = asAdapterId(subject.adapter?.value);
  const at = subject.adapter?.at;
  if (subject.kind !== 'config' || !dialect || !adapter || !at || dialect.endpoints[adapter]) return undefined;
  const served = adaptersOf(dialect);
  return {
    at,
    severity: 'error',
    message: `${dialect.name} does not serve ${adapter}, so the call cannot be made. Use ${listOf(served)}.`,
    remedies: served.map((id) => writeAt(intent, at, id)),
  };
}

function unservedByModel(intent: Intent): Problem | undefined {
  const { subject, matrix, capabilities } = intent;
  const only = matrix
    .familiesOf(capabilities.dialect, subject.model?.value)
    .find(({ nowhereElse }) => nowhereElse)?.adapters;
  if (!only) return undefined;
  const at = subject.kind === 'config' ? subject.adapter?.at : undefined;
  const addAdapter = (id: string): Remedy => ({
    title: `Set adapter to ${id}`,
    changes: [{ base: subject.root, path: ['adapter'], value: id }],
  });
  return {
    ...(at ? { at } : placeOf(intent, subject.model)),
    severity: 'error',
    message: `${subject.model?.value} is not served on ${capabilities.adapter}, so the request is refused. Use ${listOf(only)}.`,
    remedies: subject.kind === 'config' && !subject.isGuest ? only.map(addAdapter) : [],
    suggestsModel: true,
  };
}

export const rule: Rule = {
  code: 'unserved-adapter',
  description: 'The host does not speak this protocol, or serves this model only on another.',
  example: 'adapter: gemini\ndialect: kimi\nmodel: kimi-k3',
  needsNoTarget: true,
  check: (intent) => (intent.capabilities.family ? undefined : (unservedByHost(intent) ?? unservedByModel(intent))),
};
