// Finds what a provider, a gateway or a model ignored of a request.
import { quote } from '../base/format';
import type { Fields } from '../base/json';
import { parseWithinLimit } from '../base/json-errors';
import { defineMessages } from '../base/message';
import type { Choice, NormalizedResponse, Part } from '../protocols/normalized-response';
import type { Diagnosis } from '../responses/diagnostics/diagnosis';
import { finalAnswerOf, readStructured } from '../responses/diagnostics/structured-output';
import type { ParsedResponse } from '../responses/result';
import { isSameModel } from './cost';
import type { Expectations } from './expectations';
import { forValidation } from './tool-declarations';

const messages = defineMessages('againstRequest', {
  undeclared: '{model} called the tool {name}, which the request does not declare, so the client cannot run it.',
  sendError: 'Send an error back to the model as the result of the call.',
  offSchema: '{model} called {name} with arguments that do not match its schema.',
  offSchemaAt: '{model} called {name} with arguments that do not match its schema at `{pointer}`.',
  useStrict: 'Validate the arguments before you run the call, or use strict tool schemas.',
  callForbidden: 'The tool choice forbids tool calls, but {model} made one.',
  callRequired: 'The tool choice requires a tool call, but {model} made none.',
  namedCallRequired: 'The tool choice requires a call to {name}, but {model} did not make it.',
  formatIgnored: 'The request asks for JSON, but {model} answered with other text, which a client cannot parse.',
  formatFenced: 'The request asks for JSON, but {model} put it in a code fence, which a client cannot parse.',
  limitIgnored: 'The request limits the output to {limit} tokens, but {model} wrote {tokens}.',
  usageMissing:
    'The request sets `include_usage`, but the stream of {model} has no token counts, so its cost is not known.',
  thinkingMissing: 'The request enables thinking, but {model} answered without it.',
  checkSupport: 'Check that the provider, and any gateway before it, supports this option for the model.',
  otherModel: 'The request asks for {requested}, but {model} answered.',
});

/** Hosts count a few tokens of their own, such as those that end a turn. */
const LIMIT_TOLERANCE = { tokens: 16, share: 0.05 };

export const hasThought = ({ parts, usage }: NormalizedResponse): boolean =>
  parts.some(isThought) || (usage?.reasoning_tokens ?? 0) > 0;
export const isThought = (part: Part): boolean => part.type === 'reasoning' && (part.redacted || /\S/.test(part.text));

/** @param hasOwnSchema The caller gave a schema, which replaces the request's. */
export function replyAgainstRequest(
  response: ParsedResponse,
  expected: Expectations,
  hasOwnSchema: boolean,
): Diagnosis[] {
  const { fields, isClosed, diagnoses } = response;
  const { range, usage, finish_reason: reason } = fields;
  if (fields.error || !fields.is_finished) return [];
  const model = fields.model ?? expected.models[0] ?? fields.adapter ?? '';
  const remedy = [messages.checkSupport()];
  const found = [fields, ...fields.further_choices].flatMap((choice) => {
    // A reply that was stopped or refused has a finding of its own, which explains the rest.
    const hasEnded = choice.finish_reason === 'stop' || choice.finish_reason === 'tool_calls';
    if (!hasEnded || choice.parts.some(({ type }) => type === 'refusal')) return [];
    return [
      ...choice.parts.flatMap((part) => callDiagnosis(part, expected, model) ?? []),
      ...toolChoiceDiagnoses(choice, expected, model, fields),
      ...(hasOwnSchema || !expected.format ? [] : formatDiagnoses(choice, expected.format.schema, model, fields)),
    ];
  });
  const { outputLimit: limit } = expected;
  const tokens = limitedTokensOf(fields);
  if (limit && tokens > limit + Math.max(LIMIT_TOLERANCE.tokens, limit * LIMIT_TOLERANCE.share))
    found.push({ code: 'output-limit-ignored', cause: messages.limitIgnored({ model, limit, tokens }), remedy, range });
  if (expected.wantsUsage && isClosed && !usage)
    found.push({ code: 'usage-missing', cause: messages.usageMissing({ model }), remedy, range });
  if (expected.needsThinking && (reason === 'stop' || reason === 'tool_calls') && !hasThought(fields))
    found.push({ code: 'thinking-missing', cause: messages.thinkingMissing({ model }), remedy, range });
  const [requested] = expected.models;
  const isExplained = requested?.endsWith('latest') || diagnoses.some(({ code }) => code === 'model-fallback');
  if (requested && fields.model && !isExplained && !expected.models.some((id) => isSameModel(id, model)))
    found.push({ code: 'model-differs', cause: messages.otherModel({ requested: quote(requested), model }), range });
  return found;
}

/** The output that every host holds to the limit. It is 0 where the counts include more than one plain reply. */
function limitedTokensOf(response: NormalizedResponse): number {
  const { usage, parts, further_choices } = response;
  const isPlain =
    further_choices.length === 0 && parts.every(({ type }) => /^(?:text|reasoning|tool_call)$/.test(type));
  const reasoning = usage?.reasoning_tokens || (hasThought(response) ? Infinity : 0);
  return isPlain ? Math.max(0, (usage?.output_tokens ?? 0) - reasoning) : 0;
}

function callDiagnosis(part: Part, { tools, hasAllTools }: Expectations, model: string): Diagnosis | undefined {
  if (part.type !== 'tool_call' || part.call.function.name === '') return undefined;
  const { range, call } = part;
  const name = quote(call.function.name);
  if (hasAllTools && !tools.has(call.function.name))
    return {
      code: 'tool-undeclared',
      cause: messages.undeclared({ model, name }),
      remedy: [messages.sendError()],
      range,
    };
  const schema = tools.get(call.function.name);
  // Arguments that are no JSON object have a finding already.
  if (!schema || part.break_at !== undefined || !/^\s*\{/.test(call.function.arguments)) return undefined;
  const violation = violationsIn(call.function.arguments, schema, part).at(0);
  if (!violation) return undefined;
  const { pointer, details } = violation;
  const cause = pointer ? messages.offSchemaAt({ model, name, pointer }) : messages.offSchema({ model, name });
  return { code: 'arguments-off-schema', cause, details, remedy: [messages.useStrict()], range };
}

/** A schema that cannot be used proves nothing about the reply. */
const violationsIn = (json: string, schema: Fields, { range }: Pick<Part, 'range'>): Diagnosis[] =>
  readStructured(json, forValidation(schema) as object, range).diagnoses.filter(
    ({ code }) => code === 'schema-violation',
  );

function toolChoiceDiagnoses(
  { tool_calls: calls, parts }: Choice,
  { toolChoice }: Expectations,
  model: string,
  { range }: NormalizedResponse,
): Diagnosis[] {
  if (!toolChoice) return [];
  const { kind, name } = toolChoice;
  const isMade = calls.some((call) => kind !== 'named' || call.function.name === name);
  const mayBeProviders = parts.some(({ type }) => type === 'provider_tool' || type === 'unknown');
  if (kind === 'none' ? !isMade : isMade || mayBeProviders) return [];
  const cause = { none: messages.callForbidden, required: messages.callRequired, named: messages.namedCallRequired }[
    kind
  ];
  return [
    {
      code: 'tool-choice-ignored',
      cause: cause({ model, name: quote(name) }),
      remedy: [messages.checkSupport()],
      range,
    },
  ];
}

function formatDiagnoses(
  choice: Choice,
  schema: Fields | undefined,
  model: string,
  response: NormalizedResponse,
): Diagnosis[] {
  const { text, range } = finalAnswerOf(choice, response.range);
  if (choice.finish_reason !== 'stop' || text.trim() === '') return [];
  if (parseWithinLimit(text) !== undefined) return schema ? violationsIn(text, schema, { range }) : [];
  const cause = choice.parsed === undefined ? messages.formatIgnored : messages.formatFenced;
  return [{ code: 'format-ignored', cause: cause({ model }), remedy: [messages.checkSupport()], range }];
}
