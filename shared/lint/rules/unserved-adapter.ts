import { defineMessages } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { adaptersOf } from '../../catalog/matrix';
import { asAdapterId } from '../../protocols/registry';
import { outcomes, useOneOf } from '../checks/messages';
import { locationOf } from '../checks/report-location';
import type { FixIntent, Problem, Rule } from '../engine/rule';
import { setTitle, writeAt } from '../fixes/intents';

const messages = defineMessages('unserved-adapter', {
  byHost: '{host} does not support the "{adapter}" adapter.',
  byModel: '{model} is not available through the "{adapter}" adapter.',
});

function unservedByHost(call: ResolvedCall): Problem | undefined {
  const { site, matrix, target } = call;
  const dialect = site.dialect ? matrix.dialect(site.dialect.value) : target.urlDialect;
  const adapter = asAdapterId(site.adapter?.value);
  const at = call.chosenAdapter;
  if (!dialect || !adapter || !at || dialect.endpoints[adapter]) return undefined;
  const served = adaptersOf(dialect);
  return {
    at,
    outcome: 'unmappable',
    message: [messages.byHost({ host: dialect.name, adapter }), outcomes.unmappable(), useOneOf(served)],
    fixes: served.map((id) => writeAt(call, at, id)),
  };
}

function unservedByModel(call: ResolvedCall): Problem | undefined {
  const { site, matrix, capabilities } = call;
  const only = matrix
    .familiesOf(capabilities.dialect, site.model?.value)
    .find(({ nowhereElse }) => nowhereElse)?.adapters;
  if (!only) return undefined;
  const at = call.chosenAdapter;
  const addAdapter = (id: string): FixIntent => ({
    title: setTitle('adapter', id),
    changes: [{ base: site.root, path: ['adapter'], value: id }],
  });
  return {
    ...(at ? { at } : locationOf(call, site.model)),
    outcome: 'refused',
    message: [
      messages.byModel({ model: site.model?.value ?? '', adapter: capabilities.adapter }),
      outcomes.refused(),
      useOneOf(only),
    ],
    fixes: call.canChooseAdapter ? only.map(addAdapter) : [],
    suggestsModel: true,
  };
}

export const rule: Rule = {
  code: 'unserved-adapter',
  description: 'The host does not support this protocol, or serves this model only through another protocol.',
  example: 'adapter: gemini\ndialect: kimi\nmodel: kimi-k3',
  about: ['unlisted'],
  needsNoTarget: true,
  check: (call) => (call.capabilities.family ? undefined : (unservedByHost(call) ?? unservedByModel(call))),
};
