import { MAX_DECOMPRESSED_SIZE, MAX_EVENT_SIZE, MAX_NESTING } from '../../base/limits';
import { defineMessages, type Message } from '../../base/message';

/** Why something that looks like a reply was not read, and what to do about it. */
export interface Unread {
  cause: Message;
  remedy: Message;
}

const causes = defineMessages('unread', {
  notSaved: 'The body of this response was not saved, so it was not read.',
  notTraced: 'The output of this call was not recorded in the trace.',
  encoding: 'This body is compressed with the unsupported encoding "{encoding}", so it was not read.',
  binary: 'This part of the input is binary or compressed. It may be a response, and was not read.',
  corrupt: 'This compressed data is truncated or damaged, so its end was not read.',
  inflated: 'The input decompresses to more than the limit of {limit} MB, so the rest was not read.',
  protocol: 'This looks like the response of a model, but its format is unsupported, so it was not read.',
  api: 'This is a response of {name}. That protocol is unsupported, so it was not read.',
  record: 'This record has an unsupported format, so it was not read.',
  newerRecording: 'This record has version {version} of the recording format, which is unsupported.',
  broken: 'This record is truncated or damaged, so a response or a part of one may be missing.',
  head: 'The start of this stream is not in the input, so a part of the response may be missing.',
  tooLarge: 'This record is larger than the limit of {limit} MB and was not read.',
  tooDeep: 'This record is nested deeper than the limit of {limit} levels and was not read.',
});

const remedies = defineMessages('unread.remedy', {
  saveContent: 'Record the call again, and save it with its content.',
  traceContent: 'Enable the capture of message content in the instrumentation.',
  recordPlain: 'Record the call with `Accept-Encoding: gzip`, or let the recorder decode responses.',
  exportHar: 'Export the capture as a HAR file, or save the decoded body on its own.',
  copyAgain: 'Copy or export the whole file again.',
  update: 'Update llm-dialect.',
  decompress: 'Decompress it first.',
  addProtocol: 'Read it in the file, or add its protocol with the library option `protocols`.',
  selectBody: 'Select the body of the response, and normalize that.',
});

const because = (cause: Message, remedy: () => Message): Unread => ({ cause, remedy: remedy() });
const megabytes = (size: number): number => size / 2 ** 20;

export const UNREAD = {
  notSaved: (): Unread => because(causes.notSaved(), remedies.saveContent),
  notTraced: (): Unread => because(causes.notTraced(), remedies.traceContent),
  encoding: (encoding: string): Unread => because(causes.encoding({ encoding }), remedies.recordPlain),
  binary: (): Unread => because(causes.binary(), remedies.exportHar),
  corrupt: (): Unread => because(causes.corrupt(), remedies.copyAgain),
  inflated: (): Unread => because(causes.inflated({ limit: megabytes(MAX_DECOMPRESSED_SIZE) }), remedies.decompress),
  protocol: (): Unread => because(causes.protocol(), remedies.addProtocol),
  api: (name: string): Unread => because(causes.api({ name }), remedies.addProtocol),
  record: (): Unread => because(causes.record(), remedies.selectBody),
  newerRecording: (version: number): Unread => because(causes.newerRecording({ version }), remedies.update),
  broken: (): Unread => because(causes.broken(), remedies.copyAgain),
  head: (): Unread => because(causes.head(), remedies.copyAgain),
  tooLarge: (): Unread => because(causes.tooLarge({ limit: megabytes(MAX_EVENT_SIZE) }), remedies.selectBody),
  tooDeep: (): Unread => because(causes.tooDeep({ limit: MAX_NESTING }), remedies.selectBody),
};
