import { closestName, didYouMean } from '../../base/did-you-mean';
import { quote } from '../../base/format';
import { defineMessages } from '../../base/message';
import { adaptersOf } from '../../catalog/matrix';
import { asAdapterId } from '../../protocols/registry';
import { outcomes, useOneOf } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

const messages = defineMessages('unknown-adapter', {
  unknown: 'Unknown adapter {adapter}.',
});

export const rule: Rule = {
  code: 'unknown-adapter',
  description: 'The adapter is not a known protocol, so nothing else can be checked.',
  example: 'adapter: openai-completion\ndialect: deepseek\nmodel: deepseek-flash',
  about: ['unlisted'],
  needsNoTarget: true,
  check(call): Problem | undefined {
    const { adapter, dialect } = call.site;
    const at = adapter?.at;
    if (!at || at.isUnknown || asAdapterId(adapter.value)) return undefined;
    const served = adaptersOf(call.matrix.dialect(dialect?.value) ?? call.matrix.generic);
    const near = closestName(at.text ?? '', served);
    return {
      at,
      outcome: 'unmappable',
      message: [
        messages.unknown({ adapter: quote(at.plain) }),
        outcomes.unmappable(),
        didYouMean(near) ?? useOneOf(served),
      ],
      fixes: near ? [writeAt(call, at, near.name, near.isPlainTypo)] : served.map((id) => writeAt(call, at, id)),
    };
  },
};
