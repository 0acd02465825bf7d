// What a recorded HTTP call is for, and how its body gets to a reader.
import { decodeUtf8 } from '../../base/bytes';
import { isFields, isTooDeep, parseJson } from '../../base/json';
import type { HttpCall } from '../../capture/containers/container';
import type { Body } from '../../capture/containers/records/record-part';
import type { Capture, CapturedValue } from '../../capture/types';
import { isModelUrl, isRequest, isSideUrl } from '../../protocols/model-calls';

/** The request's body, if it is a request to a model. */
export function requestIn({ request, url = '' }: Pick<HttpCall, 'request' | 'url'>): CapturedValue | undefined {
  if (!request || isSideUrl(url)) return undefined;
  const { data, range, locate = () => range } = request;
  const json = typeof data === 'string' ? data : decodeUtf8(data);
  const value = parseJson(json);
  if (!isFields(value) || !isRequest(value) || isTooDeep(value)) return undefined;
  return { value, json, range, locate, logContext: '', isStreamed: false };
}

/** Whether the call asks a model for a reply, by its URL alone. */
export const asksForReply = ({ url = '', method = '', isBatch }: HttpCall): boolean =>
  isBatch === true || (/^(?:post|)$/i.test(method) && isModelUrl(url) && !isSideUrl(url));

/** Gives each line of a body its own place in the input. */
export function pushBody(capture: Pick<Capture, 'push'>, { data, range, locate }: Body): void {
  if (typeof data !== 'string' || !locate) {
    capture.push(data, { range, logContext: '' });
    return;
  }
  for (const { 0: line, 1: text = '', index } of data.matchAll(/([^\r\n]*)[\r\n]*/g))
    if (line) capture.push(line, { range: locate(index, index + text.length), logContext: '' });
}
