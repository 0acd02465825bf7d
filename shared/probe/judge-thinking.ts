// Judges switches and efforts. A reply is one sample, so only a clear difference counts.
import { defineMessages } from '../base/message';
import { type Answer, describeThought, isAnswer, type Judgement, judged, type Reply } from './reply';
import type { Switch } from './thinking-fields';

const messages = defineMessages('probe-thinking', {
  cut: 'The reply did not reach its end.',
  thinksWithout: 'Without this field, the model thinks.',
  silentWithout: 'Without this field, the model does not think.',
  varies: 'Without this field, the model thinks only sometimes.',
  opposite: 'The opposite value changes that.',
  adaptive: 'This value lets the model decide.',
  uncounted: 'It has no token counts, so hidden thinking would not show.',
  usual: 'Without this field, it has {tokens}.',
  unchecked: 'An invalid level is accepted too, and all levels give about the same.',
  checked: 'The level is valid, but one sample cannot show its effect.',
  tooClose: 'One sample cannot show an effect.',
});

/** Two replies to one request often differ by half, and seldom by this factor. */
const CLEAR_RATIO = 3;
const CLEAR_TOKENS = 64;
const SAME_RATIO = 1.5;

/** A reply that was broken off or filtered may have lost its thinking. */
export const showsWhetherItThinks = ({ thought, response }: Answer): boolean =>
  thought > 0 || (response.is_finished && response.finish_reason !== 'content_filter');

const thinks = ({ thought }: Answer): boolean => thought > 0;

/** Whether the model thinks when it is not told. Undefined if the samples differ. */
export function thinksByDefault(usual: readonly Answer[]): boolean | undefined {
  const states = new Set(usual.map(thinks));
  return states.size === 1 ? states.has(true) : undefined;
}

const isCut = ({ response }: Answer): boolean => !response.is_finished || response.finish_reason === 'length';

/** Why a reply without thinking does not prove that there was none. */
function doubtAbout(reply: Answer, wantsThought: boolean): Judgement | undefined {
  if (thinks(reply)) return undefined;
  if (!showsWhetherItThinks(reply)) return judged('inconclusive', messages.cut());
  const isBlind = wantsThought && reply.response.usage?.output_tokens === undefined;
  return isBlind ? judged('inconclusive', describeThought(reply), messages.uncounted()) : undefined;
}

export function judgeSwitch(tried: Switch, replies: ReadonlyMap<Switch, Reply>, usual: readonly Answer[]): Judgement {
  const reply = replies.get(tried) as Reply;
  if (!isAnswer(reply)) return reply;
  const doubt = doubtAbout(reply, tried.turnsOn);
  if (doubt) return doubt;
  const seen = describeThought(reply);
  if (thinks(reply) !== tried.turnsOn)
    return tried.isAdaptive ? judged('inconclusive', seen, messages.adaptive()) : judged('ignored', seen);

  const byDefault = thinksByDefault(usual);
  if (byDefault === undefined) return judged('inconclusive', seen, messages.varies());
  const without = byDefault ? messages.thinksWithout() : messages.silentWithout();
  if (byDefault !== tried.turnsOn) return judged('honoured', seen, without);
  const hasWorkingOpposite = [...replies.keys()].some(
    (other) =>
      other.field === tried.field &&
      other.turnsOn !== tried.turnsOn &&
      judgeSwitch(other, replies, usual).verdict === 'honoured',
  );
  return hasWorkingOpposite ? judged('honoured', seen, messages.opposite()) : judged('inconclusive', seen, without);
}

export interface EffortSamples {
  /** The replies to the same request without an effort. */
  usual: readonly Answer[];
  invalid: Reply;
  /** From the lowest level to the highest. */
  levels: readonly Reply[];
}

const isFarAbove = (high: number, low: number): boolean => high >= low * CLEAR_RATIO && high - low >= CLEAR_TOKENS;

/** Replies that were cut at the limit are all as long, whatever the level. */
function areAllAlike({ usual, levels }: EffortSamples): boolean {
  const answers = [...usual, ...levels].filter(isAnswer);
  const tokens = answers.map(({ thought }) => thought);
  const isWhole = levels.every(isAnswer) && !answers.some(isCut);
  return isWhole && Math.max(...tokens) <= Math.min(...tokens) * SAME_RATIO;
}

export function judgeEffort(reply: Reply, samples: EffortSamples): Judgement {
  if (!isAnswer(reply)) return reply;
  const { usual, invalid, levels } = samples;
  const doubt = doubtAbout(reply, thinksByDefault(usual) === false);
  if (doubt) return doubt;
  const seen = describeThought(reply);
  if (thinks(reply) && thinksByDefault(usual) === false) return judged('honoured', seen, messages.silentWithout());

  const tokens = usual.map(({ thought }) => thought);
  const [least, most] = [Math.min(...tokens), Math.max(...tokens)];
  // Less thinking is chance unless each lower level has less too, and likewise for more.
  const others = (from: number, to?: number): number[] =>
    levels
      .slice(from, to)
      .filter(isAnswer)
      .map(({ thought }) => thought);
  const index = levels.indexOf(reply);
  const isLess = isFarAbove(least, reply.thought) && others(0, index).every((lower) => lower < least / SAME_RATIO);
  const isMore = isFarAbove(reply.thought, most) && others(index + 1).every((higher) => higher > most * SAME_RATIO);
  if (isLess || isMore) return judged('honoured', seen, messages.usual({ tokens: isLess ? least : most }));
  if (isAnswer(invalid) && areAllAlike(samples)) return judged('ignored', seen, messages.unchecked());
  const isChecked = !isAnswer(invalid) && invalid.verdict === 'refused';
  return judged('inconclusive', seen, isChecked ? messages.checked() : messages.tooClose());
}
