import { afterEach, expect, test } from 'vitest';
import { lint, normalize, setLocale } from '../../shared';
import { allOf, anyOf, defineMessages, render } from '../../shared/ide';

const CONFIG = 'dialect: kimi\nmodel: kimi-k3\nthinking: { mode: disabled }';
const finding = () => lint(CONFIG, { filename: 'chat.llm.yaml' })[0];

const messages = defineMessages('example-in-chinese', {
  use: 'Use {values}.',
  errors: { one: '{count} error', other: '{count} errors' },
  untranslated: { one: 'It has {count} leg.', other: 'It has {count} legs.' },
});

afterEach(() => setLocale('en'));

test.each(['zh', 'zh-cn', 'zh-CN', 'zh-Hans', 'zh-Hans-HK', 'zh_CN.UTF-8', 'zh_CN.utf8', 'zh_SG'])(
  '%s is Simplified Chinese',
  (locale) => {
    setLocale(locale);
    expect(finding().message).toMatch(/^kimi-k3 不支持关闭思考模式。/);
  },
);

test.each(['en-US', 'C', 'de_DE.UTF-8', 'zh-tw', 'zh-Hant', 'zh_HK.UTF-8', 'zh_CN.GBK', ''])(
  '"%s" is English',
  (locale) => {
    setLocale('zh');
    setLocale(locale);
    expect(finding().message).toMatch(/^kimi-k3 does not support disabling thinking\. /);
  },
);

test('a finding differs only in its message and the titles of its fixes', () => {
  const withoutTexts = ({ fixes = [], ...rest }) => ({
    ...rest,
    message: '',
    fixes: fixes.map((fix) => ({ ...fix, title: '' })),
  });
  const english = finding();
  setLocale('zh-CN');
  expect(withoutTexts(finding())).toEqual(withoutTexts(english));
  expect(finding().fixes.map(({ title }) => title)).toContain('使用最低的思考强度 "low"');
});

test('a diagnosis keeps its code, and its sentences have no space between them', () => {
  setLocale('zh-CN');
  expect(normalize('')[0].findings).toMatchObject([
    { code: 'no-response', message: '未找到响应。输入为空。请选中响应体、事件流，或含有它们的日志。' },
  ]);
});

test.each([
  [messages.use({ values: anyOf(['a', 'b', 'c']) }), '请使用 a、b 或 c。'],
  [messages.use({ values: allOf(['a', 'b']) }), '请使用 a 和 b。'],
  [messages.errors({ count: 1 }), '1 个错误'],
  [messages.errors({ count: 2000 }), '2,000 个错误'],
  [messages.untranslated({ count: 1 }), 'It has 1 leg.'],
])('lists and counts %#', (message, text) => {
  setLocale('zh-CN');
  expect(render(message)).toBe(text);
});
