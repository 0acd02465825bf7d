import { defineMessages } from '../base/message';

/** What the built-in protocols report with `reply.note`. */
export const wireMessages = defineMessages('wire', {
  callNotClosed: 'The content block of a tool call was never closed.',
  eventOutOfOrder: 'Events are out of order: event {sequence} comes after event {previous}.',
  textAfterClose: 'Text arrived after its output item was closed.',
  unexpectedDelta: 'Content block {index} has deltas of a type that it was not opened for.',
  argumentsAreObject: 'The arguments of `{name}` are an object, but the protocol requires a string.',
  itemIdChanged: 'The id of a "{type}" item changes between events.',
  callIdChanged: 'The id of the call to `{name}` changes between events.',
  finalOutputEmpty: 'The final `output` is empty, although items were streamed. The streamed items were kept.',
  toolIndexChanged: 'The `index` of a tool call changes to {index} in the middle of the call.',
  toolIndexMissing: 'A tool call has no `index`.',
  toolIndexUnexpected: 'A tool call has `index` {index} where {expected} was expected.',
  callNameResent: 'The stream sends the tool name `{name}` more than once. One copy was kept.',
  outputAfterFinish: 'Output continues after the finish reason "{reason}". The last finish reason was used.',
  choiceIndexRises: 'The choice `index` increases with every token. The chunks were read as one choice.',
  streamRestarted:
    'The response starts again here without a new id. Its text probably joins a truncated attempt and the retry.',
});
