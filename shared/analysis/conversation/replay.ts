// Holds an assistant turn of a request against the reply that it came from.
import type { Finding } from '../../base/finding';
import { defineMessages, render } from '../../base/message';
import type { Diagnosis } from '../../responses/diagnostics/diagnosis';
import type { Replay } from './link';
import type { Piece } from './pieces';
import type { Prompt } from './prompt';

const messages = defineMessages('replay', {
  reasoningDropped: 'The turn at `{pointer}` is missing reasoning that the response on line {line} had.',
  reasoningTrimmed: 'The reasoning at `{pointer}` is shorter than in the response on line {line}.',
  reasoningChanged: 'The reasoning at `{pointer}` differs from the response on line {line}.',
  signatureDropped:
    'The turn at `{pointer}` is missing a signature or an encrypted block that the response on line {line} had.',
  signatureTrimmed: 'A signature at `{pointer}` is shorter than in the response on line {line}.',
  signatureChanged: 'A signature at `{pointer}` differs from the response on line {line}.',
  reordered: 'The blocks at `{pointer}` are in another order than in the response on line {line}.',
  idRewritten: 'A tool call at `{pointer}` has another id than in the response on line {line}.',
  rejected: 'This is probably why {model} rejected the request.',
  needed: '{model} needs the turn unchanged. Otherwise it rejects the request or loses its earlier reasoning.',
  tolerated: '{model} is not known to reject this, but the answer may be worse.',
  remedy: 'Send the turn back exactly as you received it. It is the `provider_context` of that response.',
  origin: 'The response that this turn came from.',
});

type Alteration = `${'reasoning' | 'signature'}${'Dropped' | 'Trimmed' | 'Changed'}` | 'reordered' | 'idRewritten';

/** What a provider's error says when it is about a replayed turn. */
const ABOUT_REPLAY = /think|thought|reason|signature|encrypt|tool.?(?:use|call)|function.?call/i;

/** From the request alone, these rules see that something is missing from a turn. */
const WEAKER_RULES = ['reasoning-not-replayed', 'missing-signature'];

const ofKind = (pieces: Piece[], kind: Piece['kind']): Piece[] => pieces.filter((piece) => piece.kind === kind);

/** The first altered turn that matters, or else the latest turn if it is altered in the current tool loop. */
export function replayDiagnosis(
  replays: Replay[],
  prompt: Prompt,
  rejection: string | undefined,
): Diagnosis | undefined {
  const { model = prompt.adapter, needs } = prompt;
  const altered = replays
    // Another model cannot use the reasoning, so a client is right to drop it.
    .filter(
      ({ origin: { outline, hasFailed } }) =>
        !hasFailed && outline?.model === prompt.model && outline?.adapter === prompt.adapter,
    )
    .flatMap((replay) => alterationsOf(replay, needs).map((alteration) => ({ ...replay, alteration })));
  const needed = altered.find(({ turn, alteration }) => isNeeded(alteration, turn.isInCurrentLoop, turn.pieces, needs));
  const latest = altered.find(({ turn }) => turn === prompt.replayed[0] && turn.isInCurrentLoop);
  const found = needed ?? latest;
  if (!found) return undefined;
  const { turn, origin, alteration } = found;
  const isRejected = ABOUT_REPLAY.test(rejection ?? '');
  const consequence = isRejected ? messages.rejected : needed ? messages.needed : messages.tolerated;
  return {
    code: 'replay-altered',
    severity: needed || isRejected ? 'warning' : 'info',
    cause: messages[alteration]({ pointer: turn.pointer, line: origin.range.start.line + 1 }),
    details: [consequence({ model })],
    remedy: [messages.remedy()],
    pointer: turn.pointer,
    range: turn.range,
    related: [{ message: render(messages.origin()), range: origin.range }],
  };
}

/** One cause gives one finding, and `replay-altered` also shows what the turn was. */
export const isExplainedByReplay = ({ code, pointer }: Finding, diagnoses: Diagnosis[]): boolean =>
  WEAKER_RULES.includes(code) &&
  diagnoses.some(
    (each) =>
      each.code === 'replay-altered' && each.severity === 'warning' && `${pointer}/`.startsWith(`${each.pointer}/`),
  );

function isNeeded(
  alteration: Alteration,
  isInCurrentLoop: boolean,
  pieces: Piece[],
  { signed, replay }: Prompt['needs'],
): boolean {
  if (alteration === 'idRewritten') return false;
  if (alteration === 'reordered') return signed !== undefined && isInCurrentLoop;
  const isAboutSignature = alteration.startsWith('signature');
  // A signature is verified wherever it stands, but may be left out once the user has spoken again.
  if (signed === 'thinking' || (signed && isAboutSignature)) return isInCurrentLoop || !alteration.endsWith('Dropped');
  const isInScope = isInCurrentLoop || (replay?.scope === 'tool-turns' && ofKind(pieces, 'call').length > 0);
  return replay !== undefined && !isAboutSignature && isInScope;
}

function alterationsOf({ turn: { pieces }, origin, sent }: Replay, { signed }: Prompt['needs']): Alteration[] {
  const signature = differenceIn('signature', sent, pieces, true);
  // OpenAI encrypts an item anew for each event that has it, and takes any of the copies back.
  const isOtherCopy = !signed && signature === 'signatureChanged';
  const returned = ofKind(pieces, 'reasoning');
  // Readable thoughts beside signed calls are only a summary. A client may also join the reasoning into one piece.
  const isSummary = signed !== 'thinking' && ofKind(sent, 'signature').length > 0;
  const isJoined = signed !== 'thinking' && returned.some(({ hash }) => hash === origin.reasoning);
  const reasoning = isSummary || isJoined ? undefined : differenceIn('reasoning', sent, pieces, signed === 'thinking');
  const [sentCalls, calls] = [ofKind(sent, 'call'), ofKind(pieces, 'call')];
  const isKnown = ({ hash }: Piece): boolean => sentCalls.some((call) => call.hash === hash);
  const hasNewId =
    sentCalls.every(({ length }) => length > 0) && calls.length === sentCalls.length && !calls.every(isKnown);
  const found: (Alteration | undefined | false)[] = [
    reasoning,
    !isOtherCopy && signature,
    isReordered(sent, pieces) && 'reordered',
    hasNewId && 'idRewritten',
  ];
  return found.filter((alteration) => typeof alteration === 'string');
}

/** @param isExact White space at the ends counts too. */
function differenceIn(
  kind: 'reasoning' | 'signature',
  sent: Piece[],
  replayed: Piece[],
  isExact: boolean,
): Alteration | undefined {
  const [before, after] = [ofKind(sent, kind), ofKind(replayed, kind)];
  const lacks = (pieces: Piece[], { hash, length }: Piece): boolean =>
    !pieces.some((piece) => piece.hash === hash && (!isExact || piece.length === length));
  const missing = before.find((piece) => lacks(after, piece));
  if (!missing) return undefined;
  const replacement = after.find((piece) => lacks(before, piece));
  if (!replacement) return `${kind}Dropped`;
  return `${kind}${replacement.length < missing.length ? 'Trimmed' : 'Changed'}`;
}

/** Only a list of blocks has an order. The fields of one message have none, and neither have a block's own. */
function isReordered(sent: Piece[], replayed: Piece[]): boolean {
  const positions = replayed.flatMap(({ hash, length, block }) => {
    const original = length > 0 && block !== undefined ? sent.filter((piece) => piece.hash === hash) : [];
    return original.length === 1 ? (original[0]?.block ?? []) : [];
  });
  return (
    sent.some(({ kind }) => kind === 'signature') &&
    positions.some((position, index) => position < (positions[index - 1] ?? 0))
  );
}
