import { defineMessages, joinSentences, render } from '../../base/message';
import { ResolvedCall } from '../../calls/resolved-call';
import { check } from '../../lint/engine/check';
import { isWarningOrError } from '../../lint/engine/severity';
import { shownKey } from '../../lint/fixes/intents';
import type { AdapterId } from '../../protocols/registry';
import type { ConversionTarget } from './targets';

const messages = defineMessages('convert-problem', {
  onePlace: 'See `{path}`.',
  morePlaces: { one: 'See `{path}` and {count} more place.', other: 'See `{path}` and {count} more places.' },
});

/** What the target would reject or ignore in a converted call, whose URL may still be the old host's. */
export function problemsAt(
  { site, matrix }: ResolvedCall,
  { dialect, model }: ConversionTarget,
  adapter: AdapterId,
): string[] {
  const target = {
    dialect: { ...site.dialect, value: dialect },
    model: { ...site.model, value: model },
    adapter: { ...site.adapter, value: adapter },
  };
  const call = new ResolvedCall({ ...site, ...target, url: undefined, baseUrl: undefined }, matrix);
  const byText = Map.groupBy(check(call).filter(isWarningOrError), ({ message }) => render(...message));
  return [...byText].map(([text, [first, ...others]]) => {
    const keys = first?.at.pathFrom(site.root) ?? [];
    // A message names its key, which is enough to find an option, but not one schema or message among many.
    if (site.kind !== 'request' || keys.length <= 1) return text;
    const values = { path: keys.map(shownKey).join('.'), count: others.length };
    return joinSentences(text, render(others.length > 0 ? messages.morePlaces(values) : messages.onePlace(values)));
  });
}
