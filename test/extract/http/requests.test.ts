import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { checkFindings, checkFix, summariesOf, WITH_RETIRED_MODELS } from '../../lint/checks';
import { URLS } from '../../lint/inputs';

describe('finding requests', () => {
  test('each line of a batch file', () => {
    checkFindings(
      { filename: 'batch.jsonl', ...WITH_RETIRED_MODELS },
      `
      {"custom_id":"a","url":"/v1/responses","body":{"model":"gpt-5","input":"Hi"}}
      {"custom_id":"b","url":"/v1/responses","body":{"model":"gpt-5","top_p":0.5,"input":"Hi"}}
                                                                     ^^^^^^^^^^^ warning refused-sampling
      {"custom_id":"c","params":{"model":"claude-opus-5","top_k":5,"messages":[]}}
                                                         ^^^^^^^^^ warning refused-sampling`,
    );
  });

  test('.http files, whose variables are not judged', () => {
    checkFindings(
      'api.http',
      `
      POST /v1/chat/completions HTTP/1.1
      Host: api.moonshot.ai

      { "model": "kimi-k3", "top_p": {{p}}, "n": 2, "messages": [] }
                                            ^^^^^^ error refused-sampling

      > {% client.test("ok") %}
      ### Another
      POST {{base}}/chat/completions

      { "model": "{{model}}", "temperature": 0.2, "messages": [] }`,
    );
  });

  test('a model in a URL is marked there, without the key', () => {
    checkFindings(
      'a.sh',
      `
      curl "https://generativelanguage.googleapis.com/v1beta/models/gemini-9:generateContent?key=abc" -d '{"contents":[{"parts":[{"text":"Hi"}]}]}'
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info unknown-model`,
    );
  });

  test.each([
    [
      `-d '{"model":"deepseek-flash","enable_thinking":false,"messages":[{"content":"it'\\''s"}]}'`,
      `"thinking": { "type": "disabled" }`,
    ],
    [
      `--data-raw="{\\"model\\":\\"deepseek-flash\\",\\"enable_thinking\\":false,\\"messages\\":$(cat "a b")}"`,
      `\\"thinking\\": { \\"type\\": \\"disabled\\" }`,
    ],
    [
      `--json $'{"model":"deepseek-flash",\\n"n":'"$N"$',"enable_thinking":false}'`,
      `"thinking": { "type": "disabled" }`,
    ],
    [
      `-d @- <<'EOF' | jq\n{"model":"deepseek-flash","enable_thinking":false}\nEOF`,
      `"thinking": { "type": "disabled" }`,
    ],
    [
      `-d "$(cat <<EOF\n{"model":"deepseek-flash","user":"$U","enable_thinking":false}\nEOF\n)"`,
      `"thinking": { "type": "disabled" }`,
    ],
  ])('a fix lands inside the quoting of curl %s', (data, translated) => {
    const page = `Here curl isn't run.\r\n\r\n\`\`\`sh\r\n$ curl -sS -H 'A: b/c' \\\r\n  ${URLS.deepseek} ${data}\r\n\`\`\`\r\n`;
    checkFix(
      'notes.md',
      page,
      page.replace(/\\?"enable_thinking\\?":false/, () => translated),
    );
  });

  test.each([`curl --url=${URLS.kimi}`, `curl --max-time $T ${URLS.kimi}`, `/usr/bin/curl --cacert a/b ${URLS.kimi}`])(
    '%s',
    (command) => {
      const findings = lint(`${command} -d '{"model":"kimi-k3","n":2}'`, { filename: 'a.sh' });
      expect(findings).toMatchObject([{ code: 'refused-sampling', severity: 'error' }]);
    },
  );

  test('a code block in a block quote keeps its marks', () => {
    const page = (line: string) =>
      `> ~~~sh\n> curl ${URLS.kimi} \\\n>   -d '{"model": "kimi-k3",\n${line}>   "messages": []}'\n> ~~~\n`;
    checkFix('a.md', page('>   "n": 2,\n'), page(''));
  });

  test('a command that is commented out is left alone', () => {
    expect(lint(`# curl ${URLS.kimi} -d '{"model":"kimi-k3","n":2}'`, { filename: 'a.sh' })).toEqual([]);
  });
});

test.each([
  ['https://generativelanguage.googleapis.com/v1beta/interactions', { generation_config: { max_output_tokens: 9 } }],
  [undefined, { generation_config: { max_output_tokens: 9 } }],
  ['https://api.openai.com/v1/moderations', { max_tokens: 9 }],
])('a model with an input for another API is not a Responses request: %s', (url, rest) => {
  expect(summariesOf({ model: 'gemini-4-neon', input: 'Hi', ...rest }, { url })).toEqual([]);
});
