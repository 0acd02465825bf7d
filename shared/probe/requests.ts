// The requests of a probe. They hold only the texts below and the endpoint's own replies, and nothing of the user's.
import { objectFrom, type Write } from '../calls/codec';
import { pathOf } from '../catalog/path';
import { bodyOf } from '../lint/build-request';
import { PROMPT_WRITERS, type PromptWriter } from '../protocols/prompt-writers';
import type { JsonValue } from '../syntax/tree';
import type { ProbeSubject } from './subject';
import type { Option } from './thinking-fields';

export const OUTPUT_LIMIT = 1024;

/** Hard enough that a model which decides for itself will think, and short to answer. */
const QUESTION = 'How many whole numbers from 1 to 200 are divisible by 3 or 7, but not by both? Give only the number.';

export interface ProbeRequest {
  /** After the base URL. */
  path: string;
  /** Besides those of every request. */
  headers: string[];
  body: string;
}

export interface ProbePrompt {
  isStream: boolean;
  options?: readonly Option[];
  /** Further fields, each under its path with dots. */
  fields?: Record<string, JsonValue>;
  question?: string;
  /** The turns after the question. */
  turns?: JsonValue[];
}

export const outputLimitWith = (options: readonly Option[]): number =>
  OUTPUT_LIMIT + Math.max(0, ...options.map(({ budget = 0 }) => budget));

export const writerFor = (subject: ProbeSubject): PromptWriter =>
  PROMPT_WRITERS[subject.callWith().capabilities.adapter];

export function requestFor(subject: ProbeSubject, prompt: ProbePrompt): ProbeRequest {
  const { isStream, options = [], fields = {}, question = QUESTION, turns = [] } = prompt;
  const call = subject.callWith({ stream: isStream, max_tokens: outputLimitWith(options) });
  const { conversation, streamHeader } = call.protocol;
  const { key, listKey } = conversation;
  const writes: Write[] = [
    { path: [], value: bodyOf(call) },
    ...options.flatMap(({ writes }) => writes),
    ...Object.entries(fields).map(([path, value]) => ({ path: path.split('.'), value })),
    { path: listKey ? [key, listKey] : [key], value: [writerFor(subject).question(question), ...turns] },
  ];
  return {
    path: pathOf(call.capabilities, subject.model, isStream),
    headers: isStream && streamHeader ? [streamHeader] : [],
    body: JSON.stringify(objectFrom(writes)),
  };
}
