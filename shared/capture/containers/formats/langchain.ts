import { type Fields, fieldsOf, isFields, listOf, textOf } from '../../../base/json';
import type { Container, ReplyRecorder } from '../container';
import { factsOf } from '../messages';
import { OpenReplies } from '../open-replies';
import type { RecordPart } from '../records/record-part';

const AI_CLASS = /^(?:ai|AIMessage(?:Chunk)?)$/;
const RUN_ID = /^(?:lc_)?run-/;

/** A serialized message names its class. A printed one is told from the other kinds by its fields. */
const classOf = ({ lc, id, type }: Fields): string => textOf(lc === 1 ? listOf(id).at(-1) : type);

function recognize(value: Fields): boolean {
  if (value.lc === 1) return AI_CLASS.test(classOf(value));
  if (value.content === undefined) return false;
  if (AI_CLASS.test(classOf(value)) || isFields(value.usage_metadata) || RUN_ID.test(textOf(value.id)))
    return !isFields(value.content);
  return Object.keys(fieldsOf(value.response_metadata)).length > 0;
}

interface Message {
  recorder: ReplyRecorder;
  hasOutput: boolean;
  hasEnded: boolean;
  usage: Record<string, number>;
}

/** LangChain's `AIMessage` and its chunks, printed or serialized. A graph prints a message again at each step. */
export const langchain: Container = {
  name: 'LangChain',
  recognize,
  paths: ['messages'],
  createReader(sink) {
    const messages = new OpenReplies<Message>();
    return (record) => {
      const part = record.fields.lc === 1 ? record.get('kwargs') : record;
      const key = part.get('id').text || part.get('response_metadata').get('id').text;
      const message = messages.find(key, () => ({
        recorder: sink.begin({ range: record.range, key: key || undefined }),
        hasOutput: false,
        hasEnded: false,
        usage: {},
      }));
      if (message) add(message, part, key === '' || isWhole(record.fields));
    };
  },
};

/** A repr has lost its class name by now. It counts as a chunk, and ends with its finish reason. */
function isWhole(value: Fields): boolean {
  const name = classOf(value);
  return name ? name !== 'AIMessageChunk' : 'invalid_tool_calls' in value && !('tool_call_chunks' in value);
}

function add(message: Message, part: RecordPart, isWhole: boolean): void {
  const { recorder, usage } = message;
  const facts = factsOf(part);
  const hasOutput = Boolean(facts.output?.length);
  // After the end come only a chunk with the token counts, and copies of the whole.
  const isCopy = isWhole ? message.hasOutput : message.hasEnded && (hasOutput || facts.finishReason !== undefined);
  if (isCopy && message.hasEnded) return;
  for (const [name, count] of Object.entries(facts.usage ?? {}))
    if (count !== undefined) usage[name] = count + (isWhole ? 0 : (usage[name] ?? 0));
  message.hasOutput ||= hasOutput;
  message.hasEnded ||= isWhole || facts.finishReason !== undefined || part.fields.chunk_position === 'last';
  recorder.add(part, { ...facts, output: isCopy ? [] : facts.output, usage: { ...usage }, isFragment: !isWhole });
  if (message.hasEnded) recorder.finish();
}
