import type { Finding } from '../base/finding';
import { jsonErrorOffset } from '../base/json-errors';
import type {
  Choice,
  FinishReason,
  NormalizedResponse,
  Part,
  ResponseError,
  Usage,
} from '../protocols/normalized-response';
import { type CallBuilder, ChoiceBuilder } from './accumulate/choice-builder';
import { partsOf } from './accumulate/parts';
import type { ResponseBuilder } from './accumulate/response-builder';
import { findingFor, isPerPlace, type Note } from './diagnostics/codes';
import { diagnose } from './diagnostics/diagnose';
import { readStructured } from './diagnostics/structured-output';
import type { NormalizeOptions } from './options';
import { requestFindings } from './request';

const SEVERITY_ORDER = { error: 0, warning: 1, info: 2 };

/** The reply as it stands. Reading may go on afterwards. */
export function resultOf(reply: ResponseBuilder, options: NormalizeOptions): NormalizedResponse {
  // Where the capture stops inside an event, the cut is the one cause.
  const isCutInside = reply.endsInDamage && !reply.isFinished;
  const notes = reply.notes.filter(
    ({ code, range }) => !(isCutInside && code === 'event-damaged' && range === reply.range),
  );
  const builders = [...reply.choices].sort(([a], [b]) => a - b);
  if (builders.length === 0) builders.push([0, new ChoiceBuilder(reply, undefined)]);
  const choices = builders.map(([index, builder]): [ChoiceBuilder, Choice] => [
    builder,
    choiceOf(reply, index, builder, options, notes),
  ]);
  const [first, ...further_choices] = choices.map(([, choice]) => choice) as [Choice, ...Choice[]];
  const response: NormalizedResponse = {
    adapter: reply.protocol?.id ?? options.adapter ?? null,
    dialect: options.dialect ?? reply.request?.dialect ?? null,
    id: reply.id,
    model: reply.model,
    ...first,
    is_finished: reply.isFinished,
    usage: usageOf(reply),
    error: errorOf(reply),
    ...(reply.status !== undefined && { status: reply.status }),
    further_choices,
    findings: [],
    range: reply.wholeRange,
    ...(options.raw && {
      raw_response: reply.rawValues.length === 1 && reply.isFinished ? reply.rawValues[0] : [...reply.rawValues],
    }),
  };
  const findings = [...diagnose(reply, response, choices, options), ...notes].map((note) =>
    findingFor(note, reply.model),
  );
  for (const choice of [response, ...further_choices]) findings.push(...parseAnswer(choice, response, options));
  findings.push(...requestFindings(reply.request, !reply.failure));
  response.findings = distinct(findings).sort((a, b) => SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity]);
  return response;
}

function choiceOf(
  reply: ResponseBuilder,
  index: number,
  builder: ChoiceBuilder,
  options: NormalizeOptions,
  notes: Note[],
): Choice {
  const native = builder.finishing?.reason ?? null;
  const mapped = builder.finishing?.meaning ?? null;
  const mayBeCut = !reply.isFinished || reply.failure !== undefined || mapped === 'length';
  const lastEntry = builder.entries.at(-1);

  function callPart(call: CallBuilder): Part {
    const { text: sent, range } = call.arguments;
    const wasInterrupted = mayBeCut && lastEntry?.type === 'call' && lastEntry.call === call;
    const isJson = reply.retains && !call.isFreeform;
    const text =
      isJson && !wasInterrupted && /^\s*(?:null)?\s*$/.test(sent.slice(0, 80)) && sent.length < 80 ? '{}' : sent;
    const offset =
      isJson && !call.arguments.read().isJson && !reply.knownJson.has(text) ? jsonErrorOffset(text) : undefined;
    if (isJson && offset === undefined && !/^\s*\{/.test(text))
      notes.push({ code: 'arguments-not-object', detail: call.name, range });
    const toolCall = { id: call.id, type: 'function', function: { name: call.name, arguments: text } } as const;
    return { type: 'tool_call', call: toolCall, ...(offset !== undefined && { break_at: offset }), range };
  }

  const startsInThinking = options.startsInThinking ?? false;
  const parts = partsOf(builder, { startsInThinking, callPart, note: (note) => notes.push(note) });
  const joined = (type: 'text' | 'reasoning'): string =>
    parts.reduce((all, part) => (part.type === type ? all + part.text : all), '');
  const tool_calls = parts.flatMap((part) => (part.type === 'tool_call' ? [part.call] : []));
  const isNatural = mapped === 'stop' || (mapped === null && reply.isFinished);
  const reason: FinishReason | null = reply.failure
    ? 'error'
    : isNatural && tool_calls.length > 0
      ? 'tool_calls'
      : mapped;
  return {
    content: joined('text'),
    reasoning: joined('reasoning'),
    tool_calls,
    parts,
    finish_reason: reason,
    native_finish_reason: native,
    provider_context: (reply.retains && reply.choices.has(index) && reply.reader?.context?.(index)) || null,
  };
}

function usageOf({ counts, protocol }: ResponseBuilder): Usage | null {
  const given = Object.entries((counts && protocol?.usage?.(counts.native)) ?? {}).filter(
    ([, count]) => count !== undefined,
  );
  if (given.length === 0) return null;
  const usage: Usage = Object.fromEntries(given);
  const { input_tokens: input, output_tokens: output } = usage;
  if (!usage.total_tokens && input !== undefined && output !== undefined) usage.total_tokens = input + output;
  return usage;
}

function errorOf({ failure, status: httpStatus }: ResponseBuilder): ResponseError | null {
  if (!failure) return null;
  const { message, type, code } = failure.error;
  const status = httpStatus !== undefined && httpStatus >= 400 ? httpStatus : failure.error.status;
  return {
    source: 'provider',
    message,
    ...(type && { type }),
    ...(code !== undefined && { code }),
    ...(status && { status }),
  };
}

/** Sets `parsed`. The schema is held only against an answer that was meant to be whole. */
function parseAnswer(choice: Choice, response: NormalizedResponse, { schema, retain }: NormalizeOptions): Finding[] {
  const isAnswer = response.is_finished && (choice.finish_reason === 'stop' || choice.finish_reason === null);
  const texts = choice.parts.filter(({ type }) => type === 'text');
  const range = { start: (texts[0] ?? response).range.start, end: (texts.at(-1) ?? response).range.end };
  const { parsed, findings } = readStructured(choice.content, isAnswer && retain !== false ? schema : undefined, range);
  if (parsed !== undefined) choice.parsed = parsed;
  return findings;
}

/** One cause gives one finding, however many parts or choices show it. Damage is told at each of its places. */
function distinct(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter(({ code, message, range: { start } }) => {
    const key = isPerPlace(code) ? `${message} ${start.line} ${start.character}` : message;
    return !seen.has(key) && seen.add(key);
  });
}
