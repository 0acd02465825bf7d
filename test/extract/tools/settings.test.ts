import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { applyEdits } from '../../lint/checks';
import { codesIn } from '../findings';

const KIMI = 'https://api.moonshot.ai/v1';
const REFUSED = 'warning refused-sampling';
const cases = (filename, rows) =>
  test.each(rows)(`${filename}: %s`, (text, ...codes) => expect(codesIn(filename, text)).toEqual(codes));
const fixesOf = (filename, text) =>
  lint(text, { filename, today: '2027-01-04' })[0].fixes.map(({ edits }) => applyEdits(text, edits));

describe('a block of settings', () => {
  const toml = `[llm]\nmodel = "kimi-k3"\nbase_url = "${KIMI}"\ntop_p = 0.5 # focused\n`;
  cases('config.toml', [
    [toml, REFUSED],
    [`\uFEFF${toml.replaceAll('\n', '\r\n')}`, REFUSED],
    [`${toml}[llm.vision]\nmodel = "deepseek-chat"`, REFUSED, 'warning retired-model'],
    [`[[a.llm]]\nname = 1\n[[a.llm]]\nmodel = "kimi-k3"\nprovider = "moonshot"\ntop_p = 0.5`, REFUSED],
    [`llm = { model = "kimi-k3", api_base = "${KIMI}", top_p = 0.5, since = 2026-01-01 }`, REFUSED],
    [`llm.model = "kimi-k3"\nllm.api_base = "${KIMI}"\nllm.top_p = 0.5`, REFUSED],
    [toml.replace(KIMI, 'https://llm.example.com/v1')],
    [`${toml}broken = [\nfallback_model = "deepseek-chat"`, 'warning retired-model'],
  ]);

  cases('settings.yaml', [
    [`modelName: kimi-k3\nbaseURL: ${KIMI}\ntopP: 0.5`, REFUSED],
    ['model: ${MODEL:-kimi-k3}\nprovider: moonshot\ntop_p: 0.5', REFUSED],
    ['model: deepseek-v4-pro\nprovider: deepseek\ntemperature: 0.2', 'warning ignored-sampling'],
    ['model: deepseek-v4-pro\nprovider: deepseek\ntemperature: 0.2\nenable_thinking: false'],
    ['model: kimi-k2.6\nprovider: moonshot\nextra_body: { enable_thinking: false }', 'warning foreign-field'],
    ['model: kimi-k3\nprovider: moonshot\ntemperature: true\nmax_tokens: -1\nreasoning_effort: auto'],
    ['model: kimi-k3\nprovider: moonshot\ntop_p: 0.5\nusage: { total_tokens: 9 }'],
    ['model: kimi-k3\ntop_p: 0.5\nprovider: initech'],
  ]);

  test('its findings stay warnings when strict', () => {
    expect(codesIn('config.toml', toml, { strict: true })).toEqual([REFUSED]);
  });

  test('a fix in TOML keeps the comment', () => {
    expect(fixesOf('config.toml', toml)).toContain(toml.replace('top_p = 0.5 ', ''));
  });

  test('TOML that is nested too deeply is refused', () => {
    expect(codesIn('config.toml', `${toml}a = ${'['.repeat(5000)}${']'.repeat(5000)}`)).toEqual([
      'error limit-exceeded',
    ]);
  });
});

describe('Spring AI', () => {
  const yaml = (options, url = KIMI) =>
    `spring:\n  ai.openai:\n    base-url: ${url}\n    chat:\n      options: { ${options} }`;
  cases('application.yml', [
    [yaml('model: kimi-k3, top-p: 0.5'), REFUSED],
    [yaml('model: "${MODEL:kimi-k3}", topP: "0.5"', `\${URL:${KIMI}}`), REFUSED],
    [yaml('model: kimi-k3, top-p: 0.5', '${URL}')],
    [yaml('model: "${MODEL:moonshot-v1-8k}", top-p: 0.5'), 'warning retired-model'],
  ]);

  const properties = 'spring.ai.anthropic.chat.model=claude-opus-4-8\nspring.ai.anthropic.chat.temperature = 0.2\n';
  cases('application.properties', [[properties, REFUSED], [properties.replace('\ns', '\n#s')]]);

  test('a fix removes a property’s line', () => {
    expect(fixesOf('application.properties', properties)).toContain(properties.replace(/\n.+/, ''));
  });
});

describe('Codex', () => {
  const provider = (url) => `model = "gpt-5.5"\nmodel_provider = "own"\n[model_providers.own]\nbase_url = "${url}"`;
  cases('config.toml', [
    ['model = "gpt-5.5"\nmodel_reasoning_effort = "max"', 'warning unsupported-effort'],
    ['model = "gpt-5.5"\nmodel_reasoning_effort = "high"\n[profiles.deep]\nmodel_reasoning_effort = "xhigh"'],
    ['model = "gpt-5.5"\n[profiles.deep]\nmodel_reasoning_effort = "max"', 'warning unsupported-effort'],
    ['model_reasoning_effort = "max"\n[profiles.deep]\nmodel = "gpt-5.5"', 'warning unsupported-effort'],
    [`model_reasoning_effort = "max"\n${provider('http://localhost:4000')}`],
    [provider('https://api.openai.com/v1/responses'), 'warning invalid-url'],
  ]);
});

describe('Claude Code', () => {
  const onDeepSeek = { ANTHROPIC_BASE_URL: 'https://api.deepseek.com/anthropic', ANTHROPIC_MODEL: 'deepseek-v4-pro' };
  const settings = (env) => JSON.stringify({ env });
  cases('settings.json', [
    [settings({ ...onDeepSeek, CLAUDE_CODE_MAX_OUTPUT_TOKENS: '32000', MAX_THINKING_TOKENS: '0' })],
    [settings({ ...onDeepSeek, CLAUDE_CODE_MAX_OUTPUT_TOKENS: '9000000' }), 'warning output-out-of-range'],
    [settings({ ...onDeepSeek, ANTHROPIC_BASE_URL: 'https://api.deepseek.com/anthropic/v1' }), 'warning invalid-url'],
    [settings({ ...onDeepSeek, ANTHROPIC_DEFAULT_HAIKU_MODEL: 'deepseek-chat' }), 'warning retired-model'],
  ]);
});
