import { nearest } from '../../base/did-you-mean';
import { listOf, quote } from '../../base/format';
import type { Dialect } from '../../catalog/types';
import type { Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

export const rule: Rule = {
  code: 'unknown-dialect',
  description:
    'The dialect is none that we know, so nothing else can be checked. Use `generic` for a host that is not listed.',
  example: 'dialect: deepsek\nmodel: deepseek-flash',
  needsNoTarget: true,
  check(intent): Problem | undefined {
    const { subject, matrix } = intent;
    const at = subject.dialect?.at;
    if (!at || at.isUnknown || matrix.dialect(at.text)) return undefined;
    const ids = matrix.dialects.map(({ id }) => id);
    const near = nearest(at.text ?? '', ids);
    const model = subject.model?.value;
    const { urlDialect } = intent.target;
    // "grok" is one slip from groq and means xai, so the rest of the config must agree.
    const fits = (dialect: Dialect | undefined): boolean =>
      urlDialect
        ? dialect === urlDialect
        : dialect !== undefined && (dialect.servesAnyModel || matrix.familiesOf(dialect, model).length > 0);
    const slip = fits(matrix.dialect(near?.name)) ? near : undefined;
    const guesses = [slip?.name, urlDialect?.id, matrix.makerOf(model ?? '')?.id, near?.name].filter(
      (id) => id !== undefined,
    );
    const advice = near ? `Did you mean "${guesses[0]}"?` : `Use ${listOf(ids)}.`;
    return {
      at,
      severity: 'error',
      message: `${quote(at.plain)} is no known dialect, so the config cannot be mapped. ${advice}`,
      remedies: [...new Set([...guesses, matrix.generic.id])].map((id) =>
        writeAt(intent, at, id, id === slip?.name && slip.isPlainTypo),
      ),
    };
  },
};
