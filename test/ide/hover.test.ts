import { expect, test } from 'vitest';
import { hover } from '../../shared';
import { withCursor } from '../lint/checks';

const hoverAt = (filename: string, marked: string) => hover(...withCursor(marked), { filename })?.markdown;

test('a model shows its capabilities, source and date', () => {
  const card = hoverAt('a.yaml', 'dialect: kimi\nmodel: kimi|-k3');
  for (const fact of ['Thinking: always', 'low, high, max (default)', 'platform.kimi.ai', 'checked 2027-01-02'])
    expect(card).toContain(fact);
});

test('an option shows the wire field that it becomes', () => {
  const config = (model: string) =>
    `adapter: openai-responses\ndialect: qwen\nmodel: ${model}\nthinking:\n  mo|de: disabled`;
  expect(hoverAt('a.yaml', config('qwen3.8-max')).replace(/\s+/g, '')).toContain('{"reasoning":{"effort":"none"}}');
  expect(hoverAt('a.yaml', config('glm-5.3'))).toContain('Nothing can be sent');
  expect(hoverAt('a.yaml', 'dialect: kimi\nmodel: kimi-k3\nthinking: { mo|de: enabled }')).toContain('Nothing is sent');
});

test('it works inside a curl command, and in another tool’s spelling', () => {
  expect(hoverAt('a.sh', `curl https://api.x.ai/v1/responses -d '{"model":"grok|-4.7"}'`)).toContain(
    '**grok-4.7** on xai',
  );
  expect(
    hoverAt('opencode.json', '{"provider":{"openai":{"models":{"o3":{"options":{"reasoning|Effort":"low"}}}}}}'),
  ).toContain('`reasoning.effort`');
});

test('the user’s own text is never shown', () => {
  expect(hoverAt('a.yaml', 'dialect: vllm\nmodel: "[a|](command:x)"')).not.toContain('command:');
  expect(hoverAt('a.yaml', 'dialect: kimi\nmodel: kimi-k3\napi|_key: abc')).toBeUndefined();
});

test('a position past the end of its line stays on that line', () => {
  const text = 'dialect: kimi\r\nmodel: kimi-k3\r\ntop_p: 0.95\r\n';
  expect(hover(text, { line: 1, character: 20 }, { filename: 'a.yaml' }).range.start.line).toBe(1);
});
