import { defineMessages } from '../../base/message';
import { onlyStreaming } from '../checks/limit-messages';
import { outcomes } from '../checks/messages';
import { onAbsentKey } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { setTitle, turnOff } from '../fixes/intents';

const messages = defineMessages('stream-only', {
  enable: 'Set `stream` to true.',
});

export const rule: Rule = {
  code: 'stream-only',
  description:
    'The model supports thinking only in a streaming call. In a request, a missing `stream` means false. In a config, `stream: true` is added for you.',
  example: 'dialect: qwen\nmodel: qwen3.5-27b\nstream: false',
  about: ['stream', 'request'],
  check(call): Problem | undefined {
    const when = call.capabilities.streamsOnly;
    if (!when || !call.holds(when) || !call.isStreamingOff) return undefined;
    const stream = call.get('stream');
    return {
      ...(stream ? { at: stream.at } : onAbsentKey(call)),
      outcome: 'refused',
      message: [onlyStreaming[when]({ model: call.modelName }), outcomes.refused(), messages.enable()],
      basis: 'streamsOnly',
      fixes: [{ title: setTitle('stream', true), set: { stream: true } }, turnOff(call)],
      suggestsModel: true,
    };
  },
};
