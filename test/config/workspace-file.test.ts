import { expect, test } from 'vitest';
import { buildRequest, lint, type WorkspaceConfig } from '../../shared';
import { checkFindings, summariesOf } from '../lint/checks';

const off = (model: string, rest = {}) => ({
  dialect: 'kimi',
  model,
  thinking: { mode: 'disabled' as const },
  ...rest,
});

test('a model is added like a known one, or corrected', () => {
  const workspace: WorkspaceConfig = {
    models: [
      { dialect: 'kimi', model: 'kimi-k4', like: 'kimi-k3' },
      { dialect: 'kimi', model: 'kimi-k3', thinking: 'on', sampling: 'free' },
      { dialect: 'qwen', model: 'house', like: 'qwen3.8-max' },
      { dialect: 'cerebras', model: 'tide', thinking: 'always', efforts: ['low'] },
    ],
  };
  expect(summariesOf(off('kimi-k4'), { workspace })).toEqual(['error cannot-disable-thinking /thinking/mode']);
  expect(buildRequest(off('kimi-k3', { temperature: 0 }), { workspace }).body).toEqual({
    model: 'kimi-k3',
    thinking: { type: 'disabled' },
    temperature: 0,
  });
  expect(
    buildRequest(off('house', { dialect: 'qwen', adapter: 'openai-responses' }), { workspace }).body.reasoning,
  ).toEqual({ effort: 'none' });
  expect(summariesOf({ dialect: 'cerebras', model: 'tide', thinking: { effort: 'max' } }, { workspace })).toEqual([
    'error unsupported-effort /thinking/effort',
  ]);
});

test('a gateway’s URL gives its dialect, up to a whole path segment', () => {
  const workspace = { gateways: [{ url: 'https://llm.example.test/kimi', dialect: 'kimi' }] };
  const at = (path: string) =>
    summariesOf({ model: 'kimi-k3', n: 2 }, { workspace, url: `https://llm.example.test/${path}/chat/completions` });
  expect([at('kimi/v1'), at('kimi2')]).toEqual([['error refused-sampling /n'], []]);
});

test('a rule’s severity is set, and paths are ignored', () => {
  const workspace: WorkspaceConfig = {
    rules: { 'cannot-disable-thinking': 'warning', 'refused-sampling': 'off' },
    ignore: ['fixtures/'],
  };
  expect(summariesOf(off('kimi-k3', { top_p: 0 }), { workspace })).toEqual([
    'warning cannot-disable-thinking /thinking/mode',
  ]);
  expect(summariesOf(off('kimi-k3'), { workspace, filename: 'test/fixtures/a.json' })).toEqual([]);
  expect(() => buildRequest(off('kimi-k3'), { workspace })).toThrow('does not support disabling thinking');
});

test('each mistake is reported on its own line, and entries are no configs', () => {
  checkFindings(
    'llm-dialect.config.json',
    `
    { "models": [
        { "dialect": "kimi", "model": "kimi-k2.5", "thinking": "on" },
        { "dialect": "kimi", "model": "a", "like": "kimi-k33" },
                                           ^^^^^^^^^^^^^^^^^^ error invalid-workspace
        { "dialect": "kimi", "model": "b", "eforts": [] },
                                           ^^^^^^^^ error invalid-workspace
        { "dialect": "kimi", "model": "c", "efforts": ["hgih"] },
                                                       ^^^^^^ error invalid-workspace
        { "dialect": "kimi" } ],
          ^^^^^^^^^^^^^^^^^ error invalid-workspace
      "rules": { "unknown-modle": "off" },
                 ^^^^^^^^^^^^^^^^^^^^^^ error invalid-workspace
      "ignore": "dist" }
      ^^^^^^^^^^^^^^^^ error invalid-workspace`,
  );
});

test('the library throws on a mistake rather than ignore it', () => {
  expect(() => lint('', { filename: 'a.json', workspace: { rules: { nope: 'off' } } })).toThrow('/rules/nope');
});
