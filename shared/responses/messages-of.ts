import type { Choice, NativeMessage } from '../protocols/normalized-response';

/** What to append to the conversation before the tool results: one message, several items, or nothing after an error. */
export const messagesOf = ({ provider_context }: Pick<Choice, 'provider_context'>): NativeMessage[] =>
  [provider_context ?? []].flat();
