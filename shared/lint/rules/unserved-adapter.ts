import { formatList } from '../../base/format';
import type { ResolvedCall } from '../../calls/resolved-call';
import { adaptersOf } from '../../catalog/matrix';
import { asAdapterId } from '../../protocols/registry';
import { placeOf } from '../checks/report-location';
import type { FixIntent, Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

function unservedByHost(call: ResolvedCall): Problem | undefined {
  const { site, matrix, target } = call;
  const dialect = site.dialect ? matrix.dialect(site.dialect.value) : target.urlDialect;
  const adapter = asAdapterId(site.adapter?.value);
  const at = site.adapter?.at;
  if (site.kind !== 'config' || !dialect || !adapter || !at || dialect.endpoints[adapter]) return undefined;
  const served = adaptersOf(dialect);
  return {
    at,
    severity: 'error',
    message: `${dialect.name} does not serve ${adapter}, so the call cannot be made. Use ${formatList(served)}.`,
    fixes: served.map((id) => writeAt(call, at, id)),
  };
}

function unservedByModel(call: ResolvedCall): Problem | undefined {
  const { site, matrix, capabilities } = call;
  const only = matrix
    .familiesOf(capabilities.dialect, site.model?.value)
    .find(({ nowhereElse }) => nowhereElse)?.adapters;
  if (!only) return undefined;
  const at = site.kind === 'config' ? site.adapter?.at : undefined;
  const addAdapter = (id: string): FixIntent => ({
    title: `Set adapter to ${id}`,
    changes: [{ base: site.root, path: ['adapter'], value: id }],
  });
  return {
    ...(at ? { at } : placeOf(call, site.model)),
    severity: 'error',
    message: `${site.model?.value} is not served on ${capabilities.adapter}, so the request is refused. Use ${formatList(only)}.`,
    fixes: site.kind === 'config' && !site.isThirdParty ? only.map(addAdapter) : [],
    suggestsModel: true,
  };
}

export const rule: Rule = {
  code: 'unserved-adapter',
  description: 'The host does not speak this protocol, or serves this model only on another.',
  example: 'adapter: gemini\ndialect: kimi\nmodel: kimi-k3',
  needsNoTarget: true,
  check: (call) => (call.capabilities.family ? undefined : (unservedByHost(call) ?? unservedByModel(call))),
};
