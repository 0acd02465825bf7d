import { describe, expect, test } from 'vitest';
import { complete, lint, models, type WorkspaceConfig } from '../../shared';
import { DIALECTS } from '../../shared/catalog/dialects';
import { isDay } from '../../shared/catalog/lifecycle';
import { oldCatalogNote } from '../../shared/ide';
import { withCursor } from '../lint/checks';

const rows = models();

describe.each(DIALECTS)('the retirements of $id', ({ id, retirements = [], floor }) => {
  const own = new Map(rows.filter(({ dialect }) => dialect === id).map((row) => [row.model, row]));

  test('no id ends twice, or has two generated rows', () => {
    for (const ids of [retirements.flatMap(({ ids }) => ids), floor?.ids() ?? []])
      expect(ids.filter((each, index) => ids.indexOf(each) !== index)).toEqual([]);
  });

  test('each has a real date and a source, and its replacement leads to a live model', () => {
    for (const { ids, date = '2027-01-01', source, checked, successor } of retirements) {
      expect([isDay(date), isDay(checked), source.length > 5], ids[0]).toEqual([true, true, true]);
      if (successor) expect(own.get(ids[0]).successor, ids[0]).toBeDefined();
    }
    for (const { model, successor } of own.values()) {
      const { status = 'current', date } = own.get(successor) ?? {};
      expect(status === 'current' || date > '2027-03-05', `${model} to ${successor}`).toBe(true);
    }
  });
});

const findingsOf = (dialect: string, model: string, options = {}) =>
  lint(`dialect: ${dialect}\nmodel: ${model}`, { filename: 'a.yaml', ...options });
const summaryOf = (findings: ReturnType<typeof lint>) => findings.map((each) => `${each.severity} ${each.code}`).join();

test.each([
  ['2026-11-14', 'info', 'will be retired on 2027-01-14'],
  ['2026-11-15', 'warning', 'will be retired on 2027-01-14'],
  ['2027-01-14', 'warning', 'was retired on 2027-01-14'],
])('on %s, gpt-4o gets %s', (today, severity, words) => {
  expect(findingsOf('openai', 'gpt-4o', { today })).toMatchObject([
    { severity, message: expect.stringContaining(words) },
  ]);
});

test.each([
  ['openai', 'gpt-5-mini', 'warning retired-model'],
  ['azure', 'gpt-5-mini', 'info retired-model'],
  ['openrouter', 'openai/gpt-5-mini', 'info retired-model'],
  ['vllm', 'gpt-5-mini', ''],
  ['google', 'gemini-2.5-flash-lite', ''],
  ['vertex', 'gemini-2.5-flash-lite', 'warning retired-model'],
  ['anthropic', 'claude-sonet-4-6', 'warning unknown-model'],
  ['anthropic', 'claude-3-haiku', 'warning unknown-model'],
  ['anthropic', 'gpt-5.5', 'warning unknown-model'],
  ['anthropic', 'claude-sonnet-9-6', 'info unknown-model'],
])('%s %s gets "%s"', (dialect, model, summary) => expect(summaryOf(findingsOf(dialect, model))).toBe(summary));

test.each([
  ['llama3-8b-8192', 'openai/gpt-oss-20b'],
  ['gpt-35-turbo', 'gpt-5.6-terra'],
  ['us.anthropic.claude-3-5-sonnet-20241022-v2:0', 'us.anthropic.claude-sonnet-5-5'],
  ['claude-3-5-sonnet-v2@20241022', 'claude-sonnet-5-5'],
  ['claude-3.5-sonnet', 'claude-sonnet-5-5'],
  ['gemini-1.5-pro-latest', 'gemini-3.8-flash'],
  ['gpt-image-1', 'gpt-image-2.6-sunburst'],
])('the spelling of %s names its host', (id, successor) => {
  expect(lint(`MODEL = "${id}"`, { filename: 'a.py' })).toMatchObject([
    { severity: 'warning', fixes: [{ edits: [{ newText: successor }] }] },
  ]);
});

test.each(['qwen/qwen3-32b', 'llama-3.3-70b', 'DeepSeek-R1'])('%s may run on any host', (id) => {
  expect(lint(`MODEL = "${id}"`, { filename: 'a.py' })).toEqual([]);
});

test.each([
  [
    'config.yaml',
    'schema: v1\nmodels:\n  - { provider: bedrock, model: anthropic.claude-v2, defaultCompletionOptions: { topP: 1 } }',
  ],
  ['opencode.json', '{ "model": "amazon-bedrock/anthropic.claude-v2" }'],
])('the host’s name in %s is that of the catalogue', (filename, text) => {
  expect(summaryOf(lint(text, { filename }))).toBe('warning retired-model');
});

test('completion offers only live models for chat', () => {
  const labels = complete(...withCursor('dialect: openai\nmodel: |'), { filename: 'a.yaml' }).map(({ label }) => label);
  expect(['gpt-6-luna', 'gpt-5.1', 'gpt-4o', 'o3', 'gpt-transcribe'].filter((id) => labels.includes(id))).toEqual([
    'gpt-6-luna',
    'gpt-5.1',
  ]);
});

test('the workspace file retires a model, sets a price and maps a deployment', () => {
  const workspace: WorkspaceConfig = {
    models: [
      { dialect: 'kimi', model: 'kimi-k2.6', retired: { date: '2027-02-01', successor: 'kimi-k3' } },
      { dialect: 'kimi', model: 'kimi-k3', price: { input: 1, output: 7 } },
      { dialect: 'azure', model: 'house-chat', serves: 'o3-mini' },
    ],
  };
  expect(findingsOf('kimi', 'kimi-k2.6', { workspace })[0].message).toMatch(
    /2027-02-01.*Use kimi-k3.*to \$7 for output/,
  );
  expect(findingsOf('azure', 'house-chat', { workspace })[0].message).toMatch(/^o3-mini was retired on 2026-11-19/);
});

test('the catalogue is old after 90 days', () => {
  expect(oldCatalogNote('2027-03-25')).toBeUndefined();
  expect(oldCatalogNote('2027-03-26')).toContain('2026-12-25');
});
