import { describe, expect, test } from 'vitest';
import { lint } from '../../shared';
import { checkFindings, summariesOf } from '../lint/checks';

describe('finding configs', () => {
  test('at any depth, in each YAML document', () => {
    checkFindings(
      'app.yml',
      `
      a: [{ b: { dialect: kimi, model: kimi-k3, temperature: 0.1 } }]
                                                ^^^^^^^^^^^^^^^^ error refused-sampling
      ---
      dialect: kimi
      model: kimi-k2.6
      max_tokens: 2000
      ^^^^^^^^^^^^^^^^ info low-output-limit`,
    );
  });

  test.each([
    ['package.json', '{ "name": "x", "model": "kimi-k3", '],
    ['db.yaml', 'dialect: postgres\nmodel: User\n  bad: [indent'],
    ['chat.json', '{ "id": 1, "title": "Tides", "model": "gpt-4o", "messages": [{ "role": "bot" }] }'],
    ['embed.json', '{ "model": "text-embedding-3-small", "input": ["a"] }'],
    ['reply.json', '{ "adapter": "gemini", "dialect": "kimi", "model": "kimi-latest", "is_finished": true }'],
    ['helm.yaml', '{{- if .Values.llm }}\ndialect: kimi\nmodel: {{ .Values.model }}\n{{- end }}'],
    ['env.yaml', 'dialect: kimi\nmodel: kimi-k3\ntemperature: !env T\nthinking:\n  effort: ${EFFORT}'],
    ['py.yaml', 'dialect: qwen\nmodel: qwen-plus\nstream: yes\nmax_tokens: 8_000'],
    [
      'url.json',
      '{ "adapter": "openai-completions", "base_url": "${URL}", "model": "m", "thinking": { "budget_tokens": 9 } }',
    ],
  ])('%s gets nothing', (filename, text) => expect(lint(text, { filename })).toEqual([]));

  test('in an .llm file, any dialect makes a config', () => {
    expect(summariesOf({ dialect: 'acme', model: 'm' })).toEqual([]);
    expect(summariesOf({ dialect: 'acme', model: 'm' }, { filename: 'a.llm.json' })).toEqual([
      'error unknown-dialect /dialect',
    ]);
  });
});
