import { nearest, suggestion } from '../../base/did-you-mean';
import { listOf, quote } from '../../base/format';
import { adaptersOf } from '../../catalog/matrix';
import { asAdapterId } from '../../protocols/registry';
import type { Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

export const rule: Rule = {
  code: 'unknown-adapter',
  description: 'The adapter names none of the seven protocols, so nothing else can be checked.',
  example: 'adapter: openai-completion\ndialect: deepseek\nmodel: deepseek-flash',
  needsNoTarget: true,
  check(intent): Problem | undefined {
    const { adapter, dialect } = intent.subject;
    const at = adapter?.at;
    if (!at || at.isUnknown || asAdapterId(adapter.value)) return undefined;
    const served = adaptersOf(intent.matrix.dialect(dialect?.value) ?? intent.matrix.generic);
    const near = nearest(at.text ?? '', served);
    return {
      at,
      severity: 'error',
      message: `${quote(at.plain)} is no known adapter, so the config cannot be mapped.${suggestion(near) || ` Use ${listOf(served)}.`}`,
      remedies: near ? [writeAt(intent, at, near.name, near.isPlainTypo)] : served.map((id) => writeAt(intent, at, id)),
    };
  },
};
