import type { Choice, NormalizedResponse } from '../../shared/ide';
import { asTexts, defineMessages } from '../../shared/ide';
import type { ContentTarget } from '../protocol';
import type { EventLog } from './event-log';
import { jsonTextOf } from './exact-json';
import { choicesOf, type Passage, passagesOf } from './passages';

const texts = asTexts(
  defineMessages('panel-content', {
    partGone: 'The input has changed, and this part no longer exists.',
    responseGone: 'The input has changed, and this response no longer exists.',
  }),
);

interface Content {
  text: string;
  extension: string;
}

const asJson = (value: unknown, choices?: Choice[]): Content => ({
  text: jsonTextOf(value, choices),
  extension: 'json',
});

function contentOfPassage(passage: Passage | undefined): Content {
  if (!passage || passage.type === 'choice' || passage.type === 'citations') throw new Error(texts.partGone());
  if (passage.type === 'tool_call') return { text: passage.call.function.arguments, extension: 'json' };
  return 'native' in passage ? asJson(passage.native) : { text: passage.text, extension: 'txt' };
}

/** Leaves out what differs between any two replies or repeats the rest, and gives each line of text its own line. */
function comparable(response: NormalizedResponse): object {
  const { adapter, model, status, is_finished, error, usage, findings } = response;
  const lines = (text: string): string[] => (text ? text.split('\n') : []);
  const choices = choicesOf(response).map((choice) => ({
    finish_reason: choice.finish_reason,
    native_finish_reason: choice.native_finish_reason,
    reasoning: lines(choice.reasoning),
    content: lines(choice.content),
    tool_calls: choice.tool_calls.map((call) => call.function),
    other_parts: choice.parts
      .filter(({ type }) => !['text', 'reasoning', 'tool_call'].includes(type))
      .map((part) => ({ ...part, range: undefined })),
  }));
  const problems = findings.map(({ severity, code, message }) => ({ severity, code, message }));
  return { adapter, model, status, is_finished, error, findings: problems, choices, usage };
}

/** The whole text of something that the panel shows. Answers, arguments and events are exactly as they were sent. */
export function contentOf(target: ContentTarget, responses: NormalizedResponse[], log: EventLog): Content {
  const response = responses[target.response];
  if (!response) throw new Error(texts.responseGone());
  switch (target.what) {
    case 'json':
      return asJson(response, choicesOf(response));
    case 'comparison':
      return asJson(comparable(response));
    case 'answer':
      return { text: response.content, extension: 'txt' };
    case 'turn': {
      const choice = choicesOf(response)[target.index] ?? response;
      return asJson(choice.provider_context, [choice]);
    }
    case 'block':
      return contentOfPassage(passagesOf(response)[target.index]);
    case 'event':
      return { text: log.of(target.response).dataAt(target.index), extension: 'json' };
  }
}
