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
  check(call): Problem | undefined {
    const when = call.capabilities.streamsOnly;
    if (!when || !call.holds(when)) return undefined;
    const stream = call.get('stream');
    const isOff = stream
      ? stream.value === false
      : call.site.kind === 'request' && !call.site.isStreamed && call.isAbsent('stream');
    if (!isOff) return undefined;
    return {
      ...(stream ? { at: stream.at } : onAbsentKey(call)),
      severity: 'error',
      message: `${call.name} answers only as a stream${phraseFor(when)}, so the request is refused. Set stream to true.`,
      fact: 'streamsOnly',
      fixes: [{ title: 'Set stream to true', set: { stream: true } }, turnOff(call)],
      suggestsModel: true,
    };
  },
};
