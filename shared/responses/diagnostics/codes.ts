import type { Finding, Range, Severity } from '../../base/finding';
import { MAX_EVENT_SIZE, MAX_NESTING } from '../../base/limits';

/** A finding before it is put in words. */
export interface Note {
  code: Code;
  detail: string;
  range: Range;
  rule?: string | undefined;
}

interface DiagnosisSpec {
  severity: Severity;
  /** The cause and its consequence. */
  says(detail: string, model: string): string;
  remedy?: string;
  /** Part of the reply is not in the input. */
  isLoss?: true;
  /** It is told at each of its places, not once for a response. */
  isPerPlace?: true;
}

const aside = (detail: string): string => (detail ? ` (${detail})` : '');
const HOST_FAULT = 'It was recovered here, but a plain client would misread it: report it to the host.';

export const DIAGNOSES = {
  'no-response': {
    severity: 'error',
    says: (detail) => detail,
    remedy: 'Select a response body, an event stream or a log that holds one.',
  },
  'provider-error': { severity: 'error', says: (detail) => detail },
  'stream-cut': {
    severity: 'warning',
    says: (detail, model) =>
      `The capture ends before ${model} finished the reply${aside(detail)}, so the rest is missing.`,
    remedy: 'Copy the whole capture, or look for a timeout or a dropped connection and retry.',
    isLoss: true,
  },
  'response-pending': {
    severity: 'warning',
    says: (detail) => `The response is still ${detail}, so its output is not complete.`,
    remedy: 'Fetch it again by its id.',
  },
  'head-missing': {
    severity: 'warning',
    says: (detail) => `The start of the stream is missing${aside(detail)}, so the reply may lack its beginning.`,
    remedy: 'Copy the capture from its first event.',
    isLoss: true,
  },
  'event-damaged': {
    severity: 'warning',
    says: (detail) => `This event is damaged${aside(detail)}, so what it held may be missing from the reply.`,
    remedy: 'Look for a logger that shortens lines, or a client that parses before an event is whole.',
    isLoss: true,
    isPerPlace: true,
  },
  'event-too-large': {
    severity: 'error',
    says: () => `This event is larger than the limit of ${MAX_EVENT_SIZE / 2 ** 20} MB and was not read.`,
    remedy: 'Put each event on a line of its own, or split the file.',
    isLoss: true,
    isPerPlace: true,
  },
  'event-too-deep': {
    severity: 'error',
    says: () => `This value is nested deeper than the limit of ${MAX_NESTING} levels and was not read.`,
    isLoss: true,
    isPerPlace: true,
  },
  'limit-reached': {
    severity: 'warning',
    says: (detail, model) =>
      `The output of ${model} reached the token limit${aside(detail)}, so the reply stops short.`,
    remedy: 'Raise the output limit, or ask for less.',
  },
  'thinking-used-limit': {
    severity: 'warning',
    says: (detail, model) => `The thinking of ${model} used the whole token limit${aside(detail)} and left no answer.`,
    remedy: 'Raise the output limit, or lower the thinking effort or budget.',
  },
  'thinking-not-off': {
    severity: 'warning',
    says: (_, model) =>
      `The request asks for no thinking, but ${model} thought all the same, at a cost in time and tokens.`,
    remedy: "Use this host's own switch, or a model that can turn thinking off.",
  },
  'arguments-cut': {
    severity: 'warning',
    says: (detail) => `The arguments of ${detail} end before their JSON does, and are shown as sent.`,
    remedy: 'Do not run the call. Raise the output limit if it was reached, and retry.',
    isPerPlace: true,
  },
  'arguments-invalid': {
    severity: 'warning',
    says: (detail) => `The arguments of ${detail} are not valid JSON, and are shown as sent.`,
    remedy: 'Do not run the call. Send the error back to the model, or use strict tool schemas.',
    isPerPlace: true,
  },
  'arguments-not-object': {
    severity: 'warning',
    says: (detail) => `The arguments of ${detail} are JSON, but not an object, and are shown as sent.`,
    remedy: 'If they are a string, the host may have encoded them twice.',
  },
  'tool-call-missing': {
    severity: 'warning',
    says: (detail) => `There is no call that a client can run: ${detail}.`,
    remedy: 'Retry, and check the tool parser of the host if it recurs.',
  },
  'tool-markup-leaked': {
    severity: 'warning',
    says: (detail, model) => `A tool call of ${model} arrived as text (${detail}), so no client will run it.`,
    remedy: "Declare the tools in the request, and check that the host's tool parser fits the model.",
  },
  'content-filtered': {
    severity: 'warning',
    says: (detail) => `The provider withheld or stopped the reply${aside(detail)}.`,
    remedy: 'Reword the prompt, or review the safety settings.',
  },
  'content-refused': {
    severity: 'warning',
    says: (_, model) => `The request was refused by ${model}. The refusal is in the parts, not in the answer.`,
    remedy: 'Reword the prompt.',
  },
  'finish-unusual': {
    severity: 'warning',
    says: (detail) => `The reply ended for a reason other than a natural stop: ${detail}.`,
    remedy: "Treat it as incomplete, and look the reason up in the vendor's reference.",
  },
  'turn-paused': {
    severity: 'info',
    says: (detail) => `The provider paused the turn (${detail}).`,
    remedy: 'Send the assistant turn back as it is to let it go on.',
  },
  'reply-empty': {
    severity: 'warning',
    says: (detail, model) => `The reply of ${model} has no answer and no tool call${aside(detail)}.`,
    remedy: 'Retry, and check that the last message asks for something.',
  },
  'usage-inconsistent': {
    severity: 'warning',
    says: (detail) => `The token counts contradict each other: ${detail}. They are shown as sent.`,
    remedy: "Check them against the provider's bill before relying on them.",
  },
  'think-tag-unopened': {
    severity: 'warning',
    says: () =>
      'The text has </think> without <think>, so all before it was read as reasoning. A plain client shows it as the answer.',
    remedy: "Turn on the host's reasoning parser, or set the option startsInThinking.",
  },
  'tool-index-irregular': {
    severity: 'warning',
    says: (detail) => `Tool calls are not numbered 0, 1, 2…: ${detail}.`,
    remedy: HOST_FAULT,
  },
  'choice-index-irregular': {
    severity: 'warning',
    says: (detail) => `The choice index ${detail}, so the chunks were read as one reply.`,
    remedy: HOST_FAULT,
  },
  'fragments-cumulative': {
    severity: 'warning',
    says: (detail) => `Each fragment of the ${detail} repeats all before it, so only the last was kept.`,
    remedy: 'A client must replace the text with each fragment, not append to it.',
  },
  'fragments-ambiguous': {
    severity: 'info',
    says: (detail) =>
      `Each fragment of the ${detail} starts with the one before it. That may be chance, so all were kept.`,
  },
  'fragments-resent': {
    severity: 'warning',
    says: (detail) => `The stream sends ${detail} again, and one copy was kept.`,
    remedy: HOST_FAULT,
  },
  'item-id-changed': {
    severity: 'warning',
    says: (detail) => `The id of ${detail} changes from event to event.`,
    remedy: HOST_FAULT,
  },
  'response-id-changed': {
    severity: 'info',
    says: () => 'The id changes in mid-reply. The chunks were read as one response, under the first id.',
  },
  'events-irregular': {
    severity: 'warning',
    says: (detail) => `Events are missing or out of order: ${detail}.`,
    remedy: 'What arrived was kept, but a plain client may drop it: report it to the host.',
  },
  'snapshot-differs': {
    severity: 'warning',
    says: (detail) => `The closing events disagree with what was streamed: ${detail}. The fuller reading was kept.`,
    remedy: HOST_FAULT,
  },
  'arguments-not-text': {
    severity: 'warning',
    says: (detail) => `The arguments of ${detail} are an object where the protocol has a string.`,
    remedy: HOST_FAULT,
  },
  'output-after-finish': {
    severity: 'warning',
    says: (detail) => `Output goes on after the finish reason ${detail}. The last reason counts.`,
    remedy: 'A client must read to the end of the stream.',
  },
  'stream-restarted': {
    severity: 'warning',
    says: () => 'The reply begins again here with no new id, so the text probably joins a cut attempt and its retry.',
    remedy: 'Select from this event on to read the retry alone. A client must discard what came before.',
    isLoss: true,
  },
  'streams-interleaved': {
    severity: 'warning',
    says: () =>
      'Streams are interleaved and nothing tells their events apart, so text may stand in the wrong response.',
    remedy: 'Log a request id on each line.',
  },
  'logged-twice': { severity: 'info', says: () => 'The log holds each event twice, and one copy was read.' },
  'quotes-repaired': {
    severity: 'warning',
    says: () => 'Typographic quotes were read as straight ones. Those inside the text may differ from what was sent.',
    remedy: 'Copy from a code block or from the original log.',
  },
  'lines-joined': {
    severity: 'warning',
    says: () =>
      'A string is broken over lines, which were joined with nothing between them. White space may be lost there.',
    remedy: 'Copy from a file, not from a window that wraps lines.',
  },

  'data-collapsed': {
    severity: 'warning',
    says: (detail) => `The printer collapsed or shortened ${detail}, as in [Object], so that is not in the input.`,
    remedy: 'Print it whole: console.log(JSON.stringify(chunk)) in Node, print(chunk.model_dump_json()) in Python.',
    isLoss: true,
  },
  'events-elided': {
    severity: 'warning',
    says: () => 'An ellipsis stands for events that were left out, so their text is missing from the reply.',
    remedy: 'Copy the whole capture.',
    isLoss: true,
  },
  'data-elided': {
    severity: 'info',
    says: () => 'An ellipsis stands for something that was left out, and was skipped.',
  },
  'integer-too-long': {
    severity: 'info',
    says: (detail) => `An integer is too long for a JavaScript number, and may be rounded in ${detail}.`,
    remedy: 'Take it from the text of the answer or the arguments, which keeps every digit.',
  },
  'answer-not-json': {
    severity: 'error',
    says: (detail) => `The answer is not JSON${aside(detail)}, so it cannot meet the schema.`,
    remedy: 'Ask for structured output in the request.',
  },
  'answer-fenced': {
    severity: 'info',
    says: () => 'The JSON stands in a code fence, and was parsed without it.',
    remedy: 'Ask for structured output in the request to get bare JSON.',
  },
  'schema-violation': { severity: 'error', says: (detail) => `The answer breaks the schema at ${detail}` },
  'schema-invalid': { severity: 'error', says: (detail) => `The schema cannot be used: ${detail}` },
} as const satisfies Record<string, DiagnosisSpec>;

export type Code = keyof typeof DIAGNOSES;

export function findingFor({ code, detail, range, rule }: Note, model: string | null): Finding {
  const { severity, says, remedy }: DiagnosisSpec = DIAGNOSES[code];
  const cause = says(detail, model ?? 'the model');
  return { code, severity, message: remedy ? `${cause} ${remedy}` : cause, range, ...(rule && { rule }) };
}

/** Whether a finding says that part of the reply is not in the input. */
export const isLoss = ({ code }: Pick<Finding, 'code'>): boolean => 'isLoss' in (DIAGNOSES[code as Code] ?? {});
export const isPerPlace = (code: string): boolean => 'isPerPlace' in (DIAGNOSES[code as Code] ?? {});
