import { nearest, suggestion } from '../../base/did-you-mean';
import { listOf, quote } from '../../base/format';
import { readAsForeign } from '../../calls/other-dialects';
import type { Intent } from '../../calls/resolved-call';
import { OPTIONS_KEY } from '../../calls/settings';
import { isOption } from '../../protocols/binding';
import type { Place } from '../../syntax/node-path';
import { respell } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { removeKey, renameKey } from '../fixes/intents';

function problemWith(intent: Intent, at: Place, names: string[]): Problem[] {
  const near = nearest(at.key, names);
  // While a brace is missing, a key may only seem to stand inside.
  if (at.tree.fault && !near) return [];
  const section = at.parent?.key;
  const hint =
    names.length > 0
      ? ` Use ${listOf(names)}.`
      : ` ${intent.capabilities.dialect.name} has none on ${intent.capabilities.adapter}.`;
  const foreign = section && !near ? readAsForeign(intent.matrix, [section, at.key], at) : undefined;
  return [
    {
      at,
      span: at.keySpan,
      severity: 'error',
      message: `${quote(at.key)} is no option of ${section}, so it cannot be mapped.${suggestion(near) || hint}`,
      remedies: [
        renameKey(intent, at, near, true),
        foreign && respell(intent, at, foreign.wishes),
        removeKey(intent, at),
      ],
    },
  ];
}

/** A dialect without options has no bindings that would lead into `dialect_options`. */
function strayOptions({ subject, capabilities, target }: Intent): Place[] {
  const options = subject.kind === 'config' && target.isResolved ? subject.root.get(OPTIONS_KEY) : undefined;
  if (!options || capabilities.bindings.some(({ setting }) => isOption(setting))) return [];
  return options.members.filter((at) => at.scalar !== null && at.key !== '<<');
}

export const rule: Rule = {
  code: 'unknown-option',
  description:
    'A key inside `thinking` or `dialect_options` is misspelled, or belongs to another dialect. Other keys of a config are the application’s own, and are left alone.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { efort: high }',
  needsNoTarget: true,
  check(intent): Problem[] {
    const problems: Problem[] = [];
    for (const { at, keys, layer } of intent.reading.strays)
      if (layer.isSemantic) problems.push(...problemWith(intent, at, [...keys.children.keys()]));
    for (const at of strayOptions(intent)) problems.push(...problemWith(intent, at, []));
    return problems;
  },
};
