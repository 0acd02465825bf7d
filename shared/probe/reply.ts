// What one reply shows.
import { normalize } from '../analysis/normalize';
import { hasThought } from '../analysis/reply-against-request';
import { withoutCredentials } from '../base/credentials';
import { asMessage, defineMessages, type Message } from '../base/message';
import { recordingLine } from '../exchanges/wire/har-entry';
import type { WireCall } from '../exchanges/wire/wire-call';
import type { NormalizedResponse } from '../protocols/normalized-response';
import type { AdapterId } from '../protocols/registry';

const messages = defineMessages('probe-reply', {
  error: 'HTTP {status}: {message}',
  redirect: 'HTTP {status}. A redirect is never followed, so use the URL that it leads to.',
  unreadable: 'HTTP {status}, but the body is not a reply of this protocol. Check the URL and the adapter.',
  thought: 'The reply has {tokens} thinking tokens.',
  estimatedThought: 'The reply has about {tokens} thinking tokens.',
  noThought: 'The reply has no thinking.',
});

/** `sound` and `broken` are for what must work as a whole, such as a stream. */
export type ProbeVerdict = 'honoured' | 'ignored' | 'refused' | 'inconclusive' | 'sound' | 'broken';

export interface Judgement {
  verdict: ProbeVerdict;
  evidence: Message[];
}

export interface Answer {
  response: NormalizedResponse;
  /** The tokens of thinking, shown or hidden. */
  thought: number;
  isEventStream: boolean;
}

/** A request without an answer is judged already. */
export type Reply = Answer | Judgement;

export const isAnswer = (reply: Reply): reply is Answer => 'response' in reply;

export const judged = (verdict: ProbeVerdict, ...evidence: Message[]): Judgement => ({ verdict, evidence });

/** Any other status is about the key, the URL, the load or the server, and says nothing of the request's fields. */
const REFUSALS = [400, 422];
const MAX_ERROR_LENGTH = 300;
const CHARACTERS_PER_TOKEN = 4;
/** Hosts count a few tokens of their own, such as those of an empty think block. */
const UNSEEN_TOKENS = 32;

function thoughtIn(response: NormalizedResponse): number {
  const { usage, reasoning, content, tool_calls } = response;
  if (usage?.reasoning_tokens) return usage.reasoning_tokens;
  // A gateway may drop the thinking and its count, and still bill it. No token is shorter than a character.
  const unseen = tool_calls.length > 0 ? 0 : (usage?.output_tokens ?? 0) - content.length;
  if (!hasThought(response)) return unseen > UNSEEN_TOKENS ? unseen : 0;
  return Math.max(1, unseen, Math.round(reasoning.length / CHARACTERS_PER_TOKEN));
}

export function describeThought({ thought: tokens, response }: Answer): Message {
  if (tokens === 0) return messages.noThought();
  return response.usage?.reasoning_tokens ? messages.thought({ tokens }) : messages.estimatedThought({ tokens });
}

/** Reads a call as its recording would be read, so the key is masked and the reply is held against the request. */
export function readReply(call: WireCall, adapter: AdapterId): Reply {
  const { status, failure, headers } = call;
  if (status === 0) return judged('inconclusive', asMessage(failure ?? ''));
  if (status >= 300 && status < 400) return judged('inconclusive', messages.redirect({ status }));
  const [response] = normalize(recordingLine(call), { adapter });
  if (status >= 400 || response?.error?.source === 'provider') {
    const message = withoutCredentials(response?.error?.message ?? '').replace(/\s+/g, ' ');
    const verdict = REFUSALS.includes(status) ? 'refused' : 'inconclusive';
    return judged(verdict, messages.error({ status, message: message.slice(0, MAX_ERROR_LENGTH) }));
  }
  // We gave up waiting or reading, which is no fault of the reply.
  if (call.ending === 'stopped') return judged('inconclusive', asMessage(failure ?? ''));
  if (!response || response.error) return judged('inconclusive', messages.unreadable({ status }));
  const isJson = headers.some(([name, value]) => /^content-type$/i.test(name) && /^application\/json/i.test(value));
  return { response, thought: thoughtIn(response), isEventStream: !isJson };
}
