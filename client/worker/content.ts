import type { Choice, NormalizedResponse } from '../../shared/ide';
import { asTexts, defineMessages } from '../../shared/ide';
import type { ContentTarget, RequestChange } from '../protocol';
import { jsonTextOf } from './exact-json';
import { firstChangeIn } from './first-change';
import { indent } from './json';
import { choicesOf, type Passage, passagesOf } from './passages';
import { withoutBodyKey } from './request-store';
import type { Results } from './results';

const texts = asTexts(
  defineMessages('panel-content', {
    partGone: 'The input has changed, and this part no longer exists.',
    responseGone: 'The input has changed, and this response no longer exists.',
    requestGone: 'The input has changed, and this request no longer exists.',
    cutTurn:
      'The reply was cut off, so the copied turn is incomplete. The provider may reject it, for example for half a tool call or for reasoning without its signature.',
  }),
);

const MAX_GROWTH = 20;

interface Content {
  text: string;
  extension: string;
  warning?: string;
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

function requestTextOf(response: number, { responses, requests }: Results): string {
  const body = requests.bodyOf(responses[response]);
  if (body === undefined) throw new Error(texts.requestGone());
  // Indentation grows with the square of the depth.
  const maxLength = MAX_GROWTH * body.length;
  const indented = indent(body, maxLength);
  return indented.length > maxLength ? body : indented;
}

/** The call before a response, and where the text of the later request first differs from its request. */
export function firstChangeOf(response: number, results: Results): RequestChange {
  const { previous, change } = results.responses[response]?.step ?? {};
  if (previous === undefined) throw new Error(texts.requestGone());
  const position = firstChangeIn(requestTextOf(previous, results), requestTextOf(response, results), change?.pointer);
  return { previous, position };
}

/** The whole text of something that the panel shows. Answers, arguments and events are exactly as they were sent. */
export function contentOf(target: ContentTarget, results: Results): Content {
  const { responses, log } = results;
  const response = responses[target.response];
  if (!response) throw new Error(texts.responseGone());
  switch (target.what) {
    case 'json':
      return asJson(withoutBodyKey(response), choicesOf(response));
    case 'comparison':
      return asJson(comparable(response));
    case 'answer':
      return { text: response.content, extension: 'txt' };
    case 'turn': {
      const choice = choicesOf(response)[target.index] ?? response;
      const isCut = !response.is_finished || response.error !== null || choice.finish_reason === 'length';
      return { ...asJson(choice.provider_context, [choice]), warning: isCut ? texts.cutTurn() : undefined };
    }
    case 'request':
      return { text: requestTextOf(target.response, results), extension: 'json' };
    case 'request-id':
      return { text: response.request?.id ?? '', extension: 'txt' };
    case 'block':
      return contentOfPassage(passagesOf(response)[target.index]);
    case 'event':
      return { text: log.of(target.response).dataAt(target.index), extension: 'json' };
  }
}
