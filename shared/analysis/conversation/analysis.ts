import type { SourcedPrice } from '../../catalog/price';
import type { ConversationStep } from '../../protocols/normalized-response';
import type { Diagnosis } from '../../responses/diagnostics/diagnosis';
import type { AnsweredExchange } from '../request-digest';
import { cacheReportOf } from './cache';
import { firstChangeOf } from './first-change';
import type { Link } from './link';
import { replayDiagnosis } from './replay';

/** What a call shows beside the one before it. It also notes in the call's step what it left in the cache. */
export function analyzeStep(
  exchange: AnsweredExchange,
  { step, previous, replays, position }: Link,
  price: SourcedPrice | undefined,
): { position: ConversationStep; diagnoses: Diagnosis[] } {
  const { request, response, timing } = exchange;
  const { usage, model, error, range } = response.fields;
  const { index, outline } = step;
  const prompt = request?.digest?.prompt;
  const changeSince = (earlier = previous?.outline): ReturnType<typeof firstChangeOf> =>
    prompt && earlier && firstChangeOf(earlier, prompt, request.range ?? range);
  const earlier = previous?.cached;
  const time = timing?.request ?? timing?.firstEvent ?? response.billing?.time;
  const own = usage?.input_tokens && {
    index,
    outline,
    model: outline?.model ?? model,
    usage,
    time,
    lifetime: outline?.cacheLifetime,
    hasWorked: false,
  };
  const cache = own
    ? cacheReportOf(own, earlier, { exchange, price, firstChange: changeSince(earlier?.outline) })
    : undefined;
  step.cached = cache?.cached ?? earlier;
  const change = changeSince()?.change;
  const replay = prompt && replayDiagnosis(replays, prompt, error?.source === 'provider' ? error.message : undefined);
  return {
    position: { ...position, ...(change && { change }), ...(cache?.use && { cache: cache.use }) },
    diagnoses: [replay, cache?.diagnosis].filter((diagnosis) => diagnosis !== undefined),
  };
}
