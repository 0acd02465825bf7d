import { closestName, didYouMean } from '../../base/did-you-mean';
import { quote } from '../../base/format';
import { defineMessages } from '../../base/message';
import type { Dialect } from '../../catalog/types';
import { outcomes, useOneOf } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

const messages = defineMessages('unknown-dialect', {
  unknown: 'Unknown dialect {dialect}.',
});

export const rule: Rule = {
  code: 'unknown-dialect',
  description: 'The dialect is unknown, so nothing else can be checked. Use `generic` for a host that is not listed.',
  example: 'dialect: deepsek\nmodel: deepseek-flash',
  about: ['unlisted'],
  needsNoTarget: true,
  check(call): Problem | undefined {
    const { site, matrix } = call;
    const at = site.dialect?.at;
    if (!at || at.isUnknown || matrix.dialect(at.text)) return undefined;
    const ids = matrix.dialects.map(({ id }) => id);
    const near = closestName(at.text ?? '', ids);
    const model = site.model?.value;
    const { urlDialect } = call.target;
    // "grok" is one typo away from "groq" but means "xai", so the rest of the config must agree.
    const fits = (dialect: Dialect | undefined): boolean =>
      urlDialect
        ? dialect === urlDialect
        : dialect !== undefined && (dialect.servesAnyModel || matrix.familiesOf(dialect, model).length > 0);
    const typo = fits(matrix.dialect(near?.name)) ? near : undefined;
    const guesses = [typo?.name, urlDialect?.id, matrix.makerOf(model ?? '')?.id, near?.name].filter(
      (id) => id !== undefined,
    );
    const remedy = near && guesses[0] ? didYouMean({ name: guesses[0] }) : useOneOf(ids);
    return {
      at,
      outcome: 'unmappable',
      message: [messages.unknown({ dialect: quote(at.plain) }), outcomes.unmappable(), remedy],
      fixes: [...new Set([...guesses, matrix.generic.id])].map((id) =>
        writeAt(call, at, id, id === typo?.name && typo.isPlainTypo),
      ),
    };
  },
};
