import { closestName, didYouMean } from '../../base/did-you-mean';
import { formatList, quote } from '../../base/format';
import { readAsOtherDialect } from '../../calls/other-dialects';
import type { ResolvedCall } from '../../calls/resolved-call';
import { OPTIONS_KEY } from '../../calls/settings';
import { isOption } from '../../protocols/binding';
import type { NodePath } from '../../syntax/node-path';
import { translateSetting } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { removeKey, renameKey } from '../fixes/intents';

function problemWith(call: ResolvedCall, at: NodePath, names: string[]): Problem[] {
  const near = closestName(at.key, names);
  // While a brace is missing, a key may only seem to stand inside.
  if (at.tree.fault && !near) return [];
  const section = at.parent?.key;
  const hint =
    names.length > 0
      ? ` Use ${formatList(names)}.`
      : ` ${call.capabilities.dialect.name} has none on ${call.capabilities.adapter}.`;
  const foreign = section && !near ? readAsOtherDialect(call.matrix, [section, at.key], at) : undefined;
  return [
    {
      at,
      span: at.keySpan,
      severity: 'error',
      message: `${quote(at.key)} is no option of ${section}, so it cannot be mapped.${didYouMean(near) || hint}`,
      fixes: [
        renameKey(call, at, near, true),
        foreign && translateSetting(call, at, foreign.requested),
        removeKey(call, at),
      ],
    },
  ];
}

/** A dialect without options has no bindings that would lead into `dialect_options`. */
function unknownOptions({ site, capabilities, target }: ResolvedCall): NodePath[] {
  const options = site.kind === 'config' && target.isResolved ? site.root.get(OPTIONS_KEY) : undefined;
  if (!options || capabilities.bindings.some(({ setting }) => isOption(setting))) return [];
  return options.members.filter((at) => at.scalar !== null);
}

export const rule: Rule = {
  code: 'unknown-option',
  description:
    'A key inside `thinking` or `dialect_options` is misspelled, or belongs to another dialect. Other keys of a config are the application’s own, and are left alone.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { efort: high }',
  needsNoTarget: true,
  check(call): Problem[] {
    const problems: Problem[] = [];
    for (const { at, keys, layer } of call.settings.unknownKeys)
      if (layer.isProviderConfig) problems.push(...problemWith(call, at, [...keys.children.keys()]));
    for (const at of unknownOptions(call)) problems.push(...problemWith(call, at, []));
    return problems;
  },
};
