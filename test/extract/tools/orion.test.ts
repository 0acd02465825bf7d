import { describe, test } from 'vitest';
import { checkFindings, checkFix } from '../../lint/checks';

describe('Orion-X', () => {
  const file = (type: string, inner: string) =>
    `{ "provider": { "tts": { "type": "openai", "openai": { "dialect": "kimi", "model": "kimi-latest" } },\n"llm": { "type": "${type}", "openai": {\n${inner} } } } }`;

  test('the parent’s type is the adapter', () => {
    const inner = '"dialect": "qwen", "model": "qwen3.7-plus", "thinking": {\n"budget_tokens": 900 }';
    checkFindings('voicebot.json', file('openai', inner));
    checkFindings('voicebot.json', `${file('openai-responses', inner)}\n^^^^^^^^^^^^^^^^^^^^ error unsupported-budget`);
  });

  test('empty values are unset, and an unknown gateway or model is no fault', () => {
    checkFindings(
      'voicebot.json',
      file(
        'openai',
        '"dialect": "", "base_url": "https://llm.example.test", "model": "m", "max_output_tokens": 0, "thinking": { "mode": "enabled", "effort": "" }',
      ),
    );
    checkFindings(
      'voicebot.json',
      file('openai', '"dialect": "kimi", "model": "kimi-k9", "thinking": { "mode": "enabled" }'),
    );
  });

  test('its options are raw fields', () => {
    const inner = '"dialect": "kimi", "model": "kimi-k3", "options": {\n"top_p": 0.2 }';
    checkFindings('voicebot.json', `${file('openai', inner)}\n^^^^^^^^^^^^ error refused-sampling`);
  });

  test('a fix uses its own names', () => {
    const inner = (limit: number) =>
      `"base_url": "https://api.deepseek.com", "model": "deepseek-flash", "max_output_tokens": ${limit}`;
    checkFix('voicebot.json', file('openai', inner(999_999)), file('openai', inner(393_216)));
  });
});
