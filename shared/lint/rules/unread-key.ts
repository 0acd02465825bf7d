import { didYouMean } from '../../base/did-you-mean';
import { defineMessages, type Message } from '../../base/message';
import { wireLayer } from '../../calls/call-site';
import type { ResolvedCall } from '../../calls/resolved-call';
import { EXTRA_KEY } from '../../calls/settings';
import { type StrayKey, strayKeysOf } from '../../calls/stray-keys';
import { remedies } from '../checks/messages';
import type { FixIntent, Problem, Rule } from '../engine/rule';
import { moveKey, removeKey, renameKey } from '../fixes/intents';
import { fieldsFor, translateSetting } from '../fixes/translate';

const messages = defineMessages('unread-key', {
  unread: '`{key}` is not a key of a provider config, so it is not sent to {model}.',
  perCall: 'Add it to the request body yourself, after the config is mapped.',
  wire: 'Put `{field}` in `extra_fields`.',
  foreign: 'It belongs to another API. If {host} has a field for it, put that in `extra_fields`.',
});

function remedyFor(call: ResolvedCall, stray: StrayKey): [Message | undefined, FixIntent?] {
  const { at } = stray;
  switch (stray.kind) {
    case 'typo':
      return [didYouMean(stray.near), renameKey(call, at, stray.near, false)];
    case 'setting': {
      const [field] = fieldsFor(call, stray.requested);
      const remedy = field ? remedies.useField({ field }) : remedies.removeOrSwitch({ key: at.key });
      return [remedy, translateSetting(call, at, stray.requested)];
    }
    case 'wire': {
      const move = moveKey(call, at, wireLayer(call.site.root, EXTRA_KEY));
      return [messages.wire({ field: stray.field }), stray.field === at.key ? move : undefined];
    }
    case 'per-call':
      return [messages.perCall()];
    case 'foreign':
      return [messages.foreign({ host: call.hostName })];
  }
}

export const rule: Rule = {
  code: 'unread-key',
  description:
    'A config has a wire field or a misspelled key at its top level, where nothing reads it. This is checked only in `*.llm.*` files and in `buildRequest`. Elsewhere, such a key may be your application’s own.',
  exampleName: 'chat.llm.yaml',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nreasoning_effort: high',
  check: (call) =>
    strayKeysOf(call).map((stray): Problem => {
      const { at } = stray;
      const [remedy, fix] = remedyFor(call, stray);
      return {
        at,
        span: at.keySpan,
        outcome: 'ignored',
        isUniversal: true,
        message: [messages.unread({ key: at.key, model: call.modelName }), remedy],
        requested: stray.kind === 'setting' ? stray.requested : undefined,
        fixes: [fix, removeKey(call, at)],
      };
    }),
};
