import { defineMessages } from '../../base/message';
import type { Choice } from '../../protocols/normalized-response';
import type { Diagnosis } from './diagnosis';

const messages = defineMessages('toolCall', {
  truncated: 'The arguments of `{name}` are truncated JSON. They are shown as sent.',
  invalid: 'The arguments of `{name}` are invalid JSON from character {offset} on. They are shown as sent.',
  repeated: 'The response has the same call to `{name}` twice, with the same id and arguments.',
  sameId: 'The call to `{name}` has the same id as another call, so their results cannot be told apart.',
  markup: 'The text contains `{markup}`.',
});

/** How models spell a tool call when no parser takes it out of their text. */
export const TOOL_MARKUP =
  /<[｜|](?:DSML[｜|]\w*|tool[▁_]calls?[▁_](?:section_)?begin[｜|]>|python_tag\|>|channel\|>commentary to=|tool_call\|?>)|<(?:\w{1,20}:)?tool_call>|<function_calls>|<function=[\w.-]{1,80}>|<invoke name="|\[TOOL_CALLS\]/;
const CODE = /```.*?(?:```|$)|`[^`\n]*`/gs;

export function toolCallDiagnoses({ parts, tool_calls, content }: Choice): Diagnosis[] {
  const argumentsById = new Map<string, string>();
  const ids = new Set<string | null>();
  return parts.flatMap((part): Diagnosis[] => {
    const { range } = part;
    if (part.type === 'tool_call') {
      const { name, arguments: text } = part.call.function;
      const offset = part.break_at;
      if (name === '') return [{ code: 'tool-call-missing', range }];
      const key = `${part.call.id} ${name}`;
      const isRepeated = part.call.id !== null && text !== '' && argumentsById.get(key) === text;
      argumentsById.set(key, text);
      if (isRepeated) return [{ code: 'tool-call-repeated', cause: messages.repeated({ name }), range }];
      const hasSameId = Boolean(part.call.id) && ids.has(part.call.id);
      ids.add(part.call.id);
      if (offset === undefined)
        return hasSameId ? [{ code: 'tool-id-duplicate', cause: messages.sameId({ name }), range }] : [];
      if (offset >= text.length) return [{ code: 'arguments-cut', cause: messages.truncated({ name }), range }];
      return [{ code: 'arguments-invalid', cause: messages.invalid({ name, offset }), range }];
    }
    // A model may also leave the call in its reasoning, and then give no answer.
    const isSuspect = part.type === 'text' || (part.type === 'reasoning' && tool_calls.length === 0 && content === '');
    const markup = isSuspect && TOOL_MARKUP.test(part.text) && TOOL_MARKUP.exec(part.text.replace(CODE, ''))?.[0];
    return markup ? [{ code: 'tool-markup-leaked', details: [messages.markup({ markup })], range }] : [];
  });
}
