import { phraseFor } from '../checks/limits';
import { onAbsentKey } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { turnOff } from '../fixes/intents';

export const rule: Rule = {
  code: 'stream-only',
  description:
    'The model thinks only in a streaming call. In a request, an absent `stream` is false; in a config it is added for you.',
  example: 'dialect: qwen\nmodel: qwen3-32b\nstream: false',
  about: ['stream', 'request'],
  check(intent): Problem | undefined {
    const when = intent.capabilities.streamsOnly;
    if (!when || !intent.holds(when)) return undefined;
    const stream = intent.get('stream');
    const isOff = stream
      ? stream.value === false
      : intent.subject.kind === 'request' && !intent.subject.isStreamed && intent.isAbsent('stream');
    if (!isOff) return undefined;
    return {
      ...(stream ? { at: stream.at } : onAbsentKey(intent)),
      severity: 'error',
      message: `${intent.name} answers only as a stream${phraseFor(when)}, so the request is refused. Set stream to true.`,
      fact: 'streamsOnly',
      remedies: [{ title: 'Set stream to true', set: { stream: true } }, turnOff(intent)],
      suggestsModel: true,
    };
  },
};
