// Whether a plain reply, a stream, a tool loop and structured output work.
import type { Finding } from '../base/finding';
import { asMessage, defineMessages, type Message } from '../base/message';
import { isWarningOrError } from '../lint/engine/severity';
import type { PromptWriter } from '../protocols/prompt-writers';
import { messagesOf } from '../responses/messages-of';
import type { JsonValue } from '../syntax/tree';
import { type Answer, describeThought, isAnswer, type Judgement, judged, type Reply } from './reply';
import type { ProbePrompt } from './requests';

const messages = defineMessages('probe-soundness', {
  notStreamed: 'The reply came as one JSON body.',
  noUsage: 'It has no token counts.',
  atLimit: 'The reply reached the output limit first.',
  noCall: 'The model did not call the tool. It was asked to, but not forced.',
  resultRefused: 'The model called the tool, but the request with its result failed.',
  resultUnused: 'The model called the tool, but its next reply does not use the result.',
  loopWorks: 'The model called the tool, and answered with its result.',
  noAnswer: 'The reply has no answer to check.',
  schemaMet: 'The answer is JSON that matches the schema, which the prompt does not mention.',
});

export type Ask = (prompt: Omit<ProbePrompt, 'isStream'>) => Promise<Reply>;

const objectWith = (key: string, type: string): Record<string, JsonValue> => ({
  type: 'object',
  properties: { [key]: { type } },
  required: [key],
  additionalProperties: false,
});

const TOOL = {
  name: 'get_locker_code',
  description: 'Gives the code of a locker.',
  parameters: objectWith('locker', 'integer'),
};
const TOOL_QUESTION = 'What is the code of locker 12? Use the tool, then give only the code.';
/** A model cannot guess it. */
const TOOL_RESULT = 'QX7294';
const SCHEMA_QUESTION = 'Name the largest planet.';
/** Some hosts refuse a schema unless the prompt has this word. */
const JSON_HINT = 'Answer in JSON.';

/** These come from the probe's own small limit, or are about something else than the reply's soundness. */
const BESIDE_THE_POINT = new Set([
  'limit-reached',
  'thinking-used-limit',
  'thinking-missing',
  'usage-missing',
  'model-retiring',
]);
const FORMAT_FAULTS = new Set(['format-ignored', 'schema-violation']);

/** A finding with a rule is the catalogue's view of the request, which is what a probe puts to the test. */
const faultsIn = ({ response }: Answer): Finding[] =>
  response.findings.filter((each) => isWarningOrError(each) && !each.rule && !BESIDE_THE_POINT.has(each.code));

const quoted = (findings: Finding[]): Message[] => findings.slice(0, 2).map(({ message }) => asMessage(message));

function brokenIn(reply: Answer): Judgement | undefined {
  const faults = faultsIn(reply);
  // A filter that stops a reply shows nothing about the feature.
  const verdict = reply.response.finish_reason === 'content_filter' ? 'inconclusive' : 'broken';
  return faults.length > 0 ? judged(verdict, ...quoted(faults)) : undefined;
}

const atLimit = ({ response }: Answer): Judgement | undefined =>
  response.finish_reason === 'length' ? judged('inconclusive', messages.atLimit()) : undefined;

export function judgeReply(reply: Reply, isStream: boolean): Judgement {
  if (!isAnswer(reply)) return reply;
  if (isStream && !reply.isEventStream) return judged('ignored', messages.notStreamed());
  return (
    brokenIn(reply) ?? judged('sound', describeThought(reply), ...(reply.response.usage ? [] : [messages.noUsage()]))
  );
}

export async function tryToolLoop(ask: Ask, writer: PromptWriter): Promise<Judgement> {
  const prompt = { question: TOOL_QUESTION, fields: writer.tool(TOOL) };
  const first = await ask(prompt);
  if (!isAnswer(first)) return first;
  const calls = first.response.tool_calls;
  const fault = atLimit(first) ?? brokenIn(first);
  if (fault || calls.length === 0) return fault ?? judged('inconclusive', messages.noCall());

  const second = await ask({
    ...prompt,
    turns: [...messagesOf(first.response), ...writer.results(calls, TOOL_RESULT)],
  });
  if (!isAnswer(second))
    return judged(
      second.verdict === 'refused' ? 'broken' : 'inconclusive',
      messages.resultRefused(),
      ...second.evidence,
    );
  const usesResult = second.response.content.includes(TOOL_RESULT);
  return (
    atLimit(second) ??
    brokenIn(second) ??
    (usesResult ? judged('sound', messages.loopWorks()) : judged('inconclusive', messages.resultUnused()))
  );
}

export async function trySchema(ask: Ask, writer: PromptWriter): Promise<Judgement> {
  // No model would choose this key by itself.
  const fields = writer.schema(objectWith('planet_label', 'string'));
  const reply = await ask({ question: `${SCHEMA_QUESTION} ${JSON_HINT}`, fields });
  if (!isAnswer(reply)) return reply;
  const misses = faultsIn(reply).filter(({ code }) => FORMAT_FAULTS.has(code));
  if (misses.length > 0) return atLimit(reply) ?? judged('ignored', ...quoted(misses));
  const isJson = reply.response.parsed !== undefined;
  return (
    atLimit(reply) ??
    brokenIn(reply) ??
    (isJson ? judged('sound', messages.schemaMet()) : judged('inconclusive', messages.noAnswer()))
  );
}
