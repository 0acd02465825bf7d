// Tells a log that has grown from one that was replaced: the last response of the one is still at its line.
import { hash } from 'node:crypto';
import type { NormalizedResponse } from '../../shared/ide';
import type { Landmark } from '../protocol';

/** More input cannot change what identifies such a response. */
const isIdentified = ({ id, is_finished, error }: NormalizedResponse): boolean =>
  Boolean(id) || is_finished || error?.source === 'provider';

const identityOf = ({ id, content }: NormalizedResponse): string => hash('sha1', id || content, 'base64');

export function landmarkOf(responses: NormalizedResponse[]): Landmark | undefined {
  const last = responses.findLast(isIdentified);
  return last && { line: last.range.start.line, identity: identityOf(last) };
}

export const hasLandmark = (responses: NormalizedResponse[], { line, identity }: Landmark): boolean =>
  responses.some((response) => response.range.start.line === line && identityOf(response) === identity);
