// Finds the call that each call goes on from: by a link, by the history that they share, or by what a container says.
import { isFields, parseJson, textOf } from '../../base/json';
import type { CallDetails } from '../../capture/containers/container';
import type { ConversationStep, NormalizedResponse } from '../../protocols/normalized-response';
import type { AnsweredExchange } from '../request-digest';
import { chain, hashOf } from './fingerprint';
import { type Piece, piecesOf } from './pieces';
import type { Prompt, PromptOutline, ReplayedTurn } from './prompt';
import type { Step, StepKey, Steps } from './steps';

/** A turn of a request, and the reply that it came from. */
export interface Replay {
  turn: ReplayedTurn;
  origin: Step;
  /** The pieces of the choice that was replayed. */
  sent: Piece[];
}

export interface Link {
  step: Step;
  previous: Step | undefined;
  replays: Replay[];
  /** For the result. */
  position: ConversationStep;
}

/** Shorter texts and ids, such as "Done." and "call_0", recur in unrelated conversations. */
const MIN_DISTINCT_LENGTH = { text: 24, reasoning: 24, signature: 12, call: 7 };

const isDistinct = ({ kind, length }: Piece): boolean => length >= MIN_DISTINCT_LENGTH[kind];
const threadKey = ({ conversation, agent }: CallDetails): StepKey => `thread ${conversation} ${agent}`;
const responseKey = (id: string): StepKey => `response ${id}`;
const taskKey = (hash: number): StepKey => `task ${hash}`;

/** The key of each start of the history. The tools and the system prompt may change within a conversation. */
function historyKeysOf({ hashes, link = '' }: PromptOutline): number[] {
  const keys = [hashOf(link)];
  for (const hash of hashes.message) keys.push(chain(keys.at(-1) as number, hash));
  return keys;
}

/** Places a call in its conversation, and adds it to the steps. Gives nothing if the input says nothing of that. */
export function linkOf(exchange: AnsweredExchange, index: number, steps: Steps): Link | undefined {
  const { request, call, response } = exchange;
  const prompt = request?.digest?.prompt;
  steps.remove(index);
  if (!prompt && call?.conversation === undefined) return undefined;
  const find = (key: StepKey): Step[] => steps.find(key, index);
  const isContinued = ({ continuedAt }: Step): boolean => continuedAt !== undefined && continuedAt < index;
  const history = prompt ? historyKeysOf(prompt) : [];
  const origins = (prompt?.replayed ?? []).map((turn) => replayOf(turn, find(history[turn.start] as number), find));
  const replays = origins.filter((replay) => replay !== undefined);
  const [repeated] = history.length > 1 ? find(history.at(-1) as number) : [];
  // The same opening, after the first one was carried on, begins another run.
  const isRetry =
    repeated !== undefined &&
    repeated.index > (origins[0]?.origin.index ?? -1) &&
    (repeated.hasFailed || repeated.outline?.model === prompt?.model) &&
    (origins.length > 0 || prompt?.link !== undefined || !isContinued(repeated));
  const longestStart = (): Step | undefined => {
    const key = history.slice(1, -1).findLast((each) => find(each).length > 0);
    return key === undefined ? undefined : find(key)[0];
  };
  const previous =
    (isRetry ? repeated : undefined) ??
    (prompt?.link === undefined ? undefined : find(responseKey(prompt.link))[0]) ??
    origins[0]?.origin ??
    longestStart() ??
    replays[0]?.origin ??
    (call?.conversation === undefined ? undefined : find(threadKey(call))[0]);
  const starters = [...(call?.parent ? [hashOf(call.parent)] : []), ...(prompt?.openingTexts.map(taskKey) ?? [])];
  const [parent] = previous ? [] : starters.flatMap(find);
  const step = stepOf(exchange, index, {
    conversation: call?.conversation ?? (previous ?? parent)?.conversation ?? `#${index + 1}`,
    agent: call?.agent ?? (parent ? `#${index + 1}` : previous?.agent),
  });
  if (history.length > 1) step.keys.push(history.at(-1) as number);
  if (prompt && response.fields.id) step.keys.push(responseKey(response.fields.id));
  if (call?.conversation !== undefined) step.keys.push(threadKey(call));
  steps.add(step);
  const relation = isRetry ? 'retry' : !previous ? 'start' : isContinued(previous) ? 'branch' : 'next';
  if (previous && relation === 'next') previous.continuedAt = index;
  const position: ConversationStep = {
    conversation: step.conversation,
    index,
    relation,
    ...(previous && { previous: previous.index }),
    ...(step.agent !== undefined && { agent: step.agent }),
    ...(parent && { parent: parent.index }),
  };
  return { step, previous, replays, position };
}

function stepOf(
  { request, response }: AnsweredExchange,
  index: number,
  owner: Pick<Step, 'conversation' | 'agent'>,
): Step {
  const { fields } = response;
  const prompt = request?.digest?.prompt;
  const choices = prompt ? [fields, ...fields.further_choices].map((each) => piecesOf(each.provider_context)) : [];
  const callIds = fields.tool_calls.flatMap(({ id }) => (id ? hashOf(id) : []));
  const pieces = choices.flat().filter(isDistinct);
  return {
    index,
    ...owner,
    outline: prompt && outlineOf(prompt),
    choices,
    reasoning: prompt ? hashOf(fields.reasoning.trim()) : 0,
    range: fields.range,
    hasFailed: fields.error !== null || !fields.is_finished,
    keys: prompt ? [...new Set([...pieces.map(({ hash }) => hash), ...tasksIn(fields)])] : callIds,
  };
}

const outlineOf = ({ places, replayed, openingTexts, needs, ...outline }: Prompt): PromptOutline => outline;

/** A subagent opens with the text that its parent passed to a tool. */
function tasksIn({ tool_calls }: NormalizedResponse): StepKey[] {
  return tool_calls
    .map((call) => parseJson(call.function.arguments))
    .flatMap((args) => (isFields(args) ? Object.values(args).map(textOf) : []))
    .filter(({ length }) => length >= MIN_DISTINCT_LENGTH.text)
    .map((text) => taskKey(hashOf(text.trim())));
}

/** The reply that a turn came from: one to the history before the turn, or else one that has a piece of it. */
function replayOf(turn: ReplayedTurn, answers: Step[], find: (key: StepKey) => Step[]): Replay | undefined {
  const own = new Set(turn.pieces.flatMap(({ hash, length }) => (length > 0 ? hash : [])));
  const replaysOf = (steps: Step[]): Replay[] =>
    steps.flatMap((origin) => origin.choices.map((sent) => ({ turn, origin, sent })));
  const sharedWith = ({ sent }: Replay): number => sent.filter(({ hash }) => own.has(hash)).length;
  const closest = (steps: Step[]): Replay | undefined =>
    replaysOf(steps)
      .filter(sharedWith)
      .sort((a, b) => sharedWith(b) - sharedWith(a))[0];
  // Only the names are left of calls with new ids and no reasoning, or with no ids and a damaged signature.
  const isBare =
    turn.pieces.every(({ kind }) => kind === 'call') ||
    turn.pieces.some(({ kind, length }) => kind === 'call' && length === 0);
  const namesOf = (pieces: Piece[]): string => pieces.flatMap(({ name }) => name ?? []).join();
  return (
    closest(answers) ??
    closest(turn.pieces.filter(isDistinct).flatMap(({ hash }) => find(hash))) ??
    replaysOf(answers).find(({ sent }) => isBare && turn.pieces.length > 0 && namesOf(sent) === namesOf(turn.pieces))
  );
}
