import { type Fields, fieldsOf, listOf, textOf } from '../../base/json';
import type { EventClassification } from '../response-protocol';

const EVENT =
  /^(?:stream-(?:start|end)|(?:text|citation|search-queries|tool-calls)-generation|search-results|tool-calls-chunk)$/;

export function recognizeVersion1(value: Fields): EventClassification | undefined {
  const type = textOf(value.event_type ?? value.eventType);
  if (EVENT.test(type))
    return { stage: type === 'stream-start' ? 'start' : type === 'stream-end' ? 'other' : 'output' };
  const isBody = typeof value.text === 'string' && ('generation_id' in value || 'generationId' in value);
  return isBody ? { stage: 'body' } : undefined;
}

const callsOf = (calls: unknown): Fields[] =>
  listOf(calls)
    .map(fieldsOf)
    .map(({ name, parameters }) => ({ function: { name, arguments: parameters } }));

/**
 * Gives a body or an event of the first Chat API the shape of the second. Its tool calls are taken whole from the
 * event that repeats their chunks.
 */
export function asVersion2(value: Fields, hasOutput: boolean): Fields {
  const { event_type: type, text, tool_calls, citations, finish_reason, generation_id: id } = value;
  switch (type) {
    case undefined: {
      const calls = callsOf(tool_calls);
      const words = calls.length > 0 ? { tool_plan: text } : { content: [{ text }] };
      return { id, message: { ...words, tool_calls: calls, citations }, finish_reason, usage: value.meta };
    }
    case 'text-generation':
      return { index: 0, message: { content: { text } } };
    case 'tool-calls-chunk':
      return { message: { tool_plan: text } };
    case 'tool-calls-generation':
    case 'citation-generation':
      return { message: { tool_calls: callsOf(tool_calls), citations } };
    case 'stream-end': {
      const response = fieldsOf(value.response);
      return {
        ...(!hasOutput && asVersion2({ ...response, event_type: undefined }, false)),
        type: 'message-end',
        finish_reason,
        usage: response.meta,
      };
    }
    default:
      return { id };
  }
}
