import { expect, test } from 'vitest';
import { summariesOf } from '../checks';
import { claude, on } from '../inputs';
import { checkFaultyConfig, checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: openai\nmodel: gpt-5.1\n${part}`;

testRule('thinking-needs-level', {
  faulty: file('thinking: { mode: enabled }'),
  clean: file('thinking: { mode: enabled, effort: low }'),
  severity: 'error',
  pointer: '/thinking/mode',
  message: 'gpt-5.1 requires an effort to enable thinking. Add one.',
  fixes: {
    'Add effort "medium"': file('thinking: { mode: enabled, effort: medium }'),
    'Add effort "high"': file('thinking: { mode: enabled, effort: high }'),
    'Add effort "low"': file('thinking: { mode: enabled, effort: low }'),
  },
});

test.each([['generic tide', { thinking: on }, 'error thinking-needs-level /thinking/mode']])(
  'the config %s %j',
  checkFaultyConfig,
);

test.each([
  ['anthropic', claude('haiku-4-5', { thinking: { type: 'enabled' } }), 'error thinking-needs-level /thinking/type'],
])('a faulty request to %s: %j', checkRequest);

test('"on" without a level is an error where the default is known to be off, and a warning where it is not known', () => {
  const turnedOn = (model: string) => summariesOf({ dialect: 'openai', model, thinking: { mode: 'enabled' } });
  expect(['gpt-5.4', 'gpt-5.6'].flatMap(turnedOn)).toEqual([
    'error thinking-needs-level /thinking/mode',
    'warning thinking-needs-level /thinking/mode',
  ]);
});
