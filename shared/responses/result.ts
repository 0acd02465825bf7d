import { jsonErrorOffset } from '../base/json-errors';
import { defineMessages, render } from '../base/message';
import { type Billing, chargeIn } from '../protocols/billing';
import type {
  Choice,
  FinishReason,
  NormalizedResponse,
  Part,
  ResponseError,
  ToolCall,
  Usage,
} from '../protocols/normalized-response';
import { type CallBuilder, ChoiceBuilder } from './accumulate/choice-builder';
import { partsOf } from './accumulate/parts';
import type { ResponseBuilder } from './accumulate/response-builder';
import { isLoss } from './diagnostics/codes';
import { diagnose } from './diagnostics/diagnose';
import { type Diagnosis, distinctDiagnoses, withoutConsequences } from './diagnostics/diagnosis';
import { finalAnswerOf, readStructured } from './diagnostics/structured-output';
import type { ProviderError } from './errors/provider-errors';
import type { ReadOptions } from './options';

const messages = defineMessages('result', {
  argumentsNotObject: 'The arguments of `{name}` are valid JSON, but not an object. They are shown as sent.',
});

/** A response as its own bytes show it. Analyses add what needs its request or the catalogue. */
export interface ParsedResponse {
  /** `dialect`, `cost` and `findings` are still empty. */
  fields: NormalizedResponse;
  diagnoses: Diagnosis[];
  providerError?: ProviderError | undefined;
  billing?: Billing | undefined;
  /** The provider sent its last event, so token counts that are missing will not come. */
  isClosed?: boolean;
}

/** The response so far. Reading may continue afterwards. */
export function resultOf(reply: ResponseBuilder, options: ReadOptions): ParsedResponse {
  // When the input ends inside an event, `stream-cut` already explains the damage.
  const isCutInside = reply.state.endsInDamage && !reply.isFinished;
  const diagnoses = reply.diagnoses.filter(
    ({ code, range }) => !(isCutInside && code === 'event-damaged' && range === reply.range),
  );
  const builders = [...reply.choices].sort(([a], [b]) => a - b);
  if (builders.length === 0) builders.push([0, new ChoiceBuilder(reply, undefined)]);
  const choices = builders.map(([index, builder]): [ChoiceBuilder, Choice] => [
    builder,
    choiceOf(reply, index, builder, diagnoses),
  ]);
  const [first, ...further_choices] = choices.map(([, choice]) => choice) as [Choice, ...Choice[]];
  const response: NormalizedResponse = {
    adapter: reply.protocol?.id ?? options.adapter ?? null,
    dialect: null,
    id: reply.state.id,
    model: reply.state.model,
    ...first,
    is_finished: reply.isFinished,
    usage: usageOf(reply),
    cost: null,
    error: errorOf(reply),
    ...(reply.status !== undefined && { status: reply.status }),
    further_choices,
    findings: [],
    range: reply.wholeRange,
    ...(options.raw && {
      raw_response: reply.rawValues.length === 1 && reply.isFinished ? reply.rawValues[0] : [...reply.rawValues],
    }),
  };
  const answerDiagnoses = [response, ...further_choices].flatMap((choice) => parseAnswer(choice, response, options));
  return {
    fields: response,
    diagnoses: distinctDiagnoses(
      withoutConsequences([...diagnose(reply, response, choices), ...diagnoses, ...answerDiagnoses]),
    ),
    providerError: reply.failure?.error,
    billing: billingOf(reply),
    isClosed: reply.state.isClosed,
  };
}

/** The same without the output, and with only the diagnoses that reading gave. Summing token counts needs no more. */
export function countsOf(reply: ResponseBuilder): ParsedResponse {
  const { id, model } = reply.state;
  const fields: NormalizedResponse = {
    adapter: reply.protocol?.id ?? null,
    dialect: null,
    id,
    model,
    content: '',
    reasoning: '',
    tool_calls: [],
    parts: [],
    finish_reason: null,
    native_finish_reason: null,
    provider_context: null,
    is_finished: reply.isFinished,
    usage: usageOf(reply),
    cost: null,
    error: errorOf(reply),
    further_choices: [],
    findings: [],
    range: reply.wholeRange,
  };
  return { fields, diagnoses: [...reply.diagnoses], billing: billingOf(reply) };
}

function choiceOf(reply: ResponseBuilder, index: number, builder: ChoiceBuilder, diagnoses: Diagnosis[]): Choice {
  const native = builder.finishEvent?.reason ?? null;
  const mapped = builder.finishEvent?.meaning ?? null;
  const mayBeCut = !reply.isFinished || reply.failure !== undefined || mapped === 'length';
  const lastEntry = builder.entries.at(-1);
  // Where events were lost, empty arguments do not mean `{}`: that could turn a narrow call into `delete_rows({})`.
  const hasGaps = reply.diagnoses.some((diagnosis) => isLoss(diagnosis) && diagnosis.code !== 'head-missing');

  function callPart(call: CallBuilder): Part {
    const { text: sent, range } = call.arguments;
    const wasInterrupted = hasGaps || (mayBeCut && lastEntry?.type === 'call' && lastEntry.call === call);
    const isJson = reply.retains && !call.isFreeform;
    const text =
      isJson && !wasInterrupted && /^\s*(?:null)?\s*$/.test(sent.slice(0, 80)) && sent.length < 80 ? '{}' : sent;
    const offset =
      isJson && !call.arguments.read().isJson && !reply.knownJson.has(text) ? jsonErrorOffset(text) : undefined;
    if (isJson && offset === undefined && !/^\s*\{/.test(text))
      diagnoses.push({ code: 'arguments-not-object', cause: messages.argumentsNotObject({ name: call.name }), range });
    const { id, name, namespace } = call;
    const toolCall: ToolCall = {
      id,
      type: 'function',
      function: { name, arguments: text },
      ...(namespace && { namespace }),
    };
    return { type: 'tool_call', call: toolCall, ...(offset !== undefined && { break_at: offset }), range };
  }

  const parts = partsOf(builder, { think: reply.think, callPart, report: (diagnosis) => diagnoses.push(diagnosis) });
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

function usageOf({ state: { counts }, protocol }: ResponseBuilder): Usage | null {
  const given: Usage = (counts && (counts.isNormalized ? counts.native : protocol?.usage?.(counts.native))) ?? {};
  let usage: Usage | null = null;
  for (const key of Object.keys(given) as (keyof Usage)[]) {
    if (given[key] === undefined) continue;
    usage ??= {};
    usage[key] = given[key];
  }
  if (!usage) return null;
  const { input_tokens: input, output_tokens: output } = usage;
  if (!usage.total_tokens && input !== undefined && output !== undefined) usage.total_tokens = input + output;
  return usage;
}

function billingOf({ state: { counts }, protocol }: ResponseBuilder): Billing | undefined {
  return counts && { charge: chargeIn(counts.native), ...counts.billing, ...protocol?.billing?.(counts.native) };
}

function errorOf({ failure, unread, status: httpStatus }: ResponseBuilder): ResponseError | null {
  if (unread) return { source: 'input', message: render(unread.cause) };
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

/** Sets `parsed`. Only an answer that ended normally is validated against the schema. */
function parseAnswer(choice: Choice, response: NormalizedResponse, { schema, retain }: ReadOptions): Diagnosis[] {
  const isAnswer = response.is_finished && (choice.finish_reason === 'stop' || choice.finish_reason === null);
  const { text, range } = finalAnswerOf(choice, response.range);
  const { parsed, diagnoses } = readStructured(text, isAnswer && retain !== false ? schema : undefined, range);
  if (parsed !== undefined) choice.parsed = parsed;
  return diagnoses;
}
