import { closestName, didYouMean } from '../../base/did-you-mean';
import { formatList, quote } from '../../base/format';
import { adaptersOf } from '../../catalog/matrix';
import { asAdapterId } from '../../protocols/registry';
import type { Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

export const rule: Rule = {
  code: 'unknown-adapter',
  description: 'The adapter names none of the seven protocols, so nothing else can be checked.',
  example: 'adapter: openai-completion\ndialect: deepseek\nmodel: deepseek-flash',
  needsNoTarget: true,
  check(call): Problem | undefined {
    const { adapter, dialect } = call.site;
    const at = adapter?.at;
    if (!at || at.isUnknown || asAdapterId(adapter.value)) return undefined;
    const served = adaptersOf(call.matrix.dialect(dialect?.value) ?? call.matrix.generic);
    const near = closestName(at.text ?? '', served);
    return {
      at,
      severity: 'error',
      message: `${quote(at.plain)} is no known adapter, so the config cannot be mapped.${didYouMean(near) || ` Use ${formatList(served)}.`}`,
      fixes: near ? [writeAt(call, at, near.name, near.isPlainTypo)] : served.map((id) => writeAt(call, at, id)),
    };
  },
};
