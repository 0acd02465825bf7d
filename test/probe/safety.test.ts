import { describe, expect, test } from 'vitest';
import { LintedDocument, NO_WORKSPACE, type ProbeSubject, planProbe } from '../../shared/ide';
import { mock } from '../server/net/rig';
import { chatEndpoint } from './endpoint';
import { configAt, probe, run } from './rig';

const KEY = 'hush0123456789';

/** Plans are made without the code that sends, so these hosts are never contacted. */
function planOf(config: object, variable?: string) {
  const document = new LintedDocument(JSON.stringify(config), { filename: 'a.llm.json' }, NO_WORKSPACE.workspace);
  const subject = document.probeSubject(0) as ProbeSubject;
  return planProbe(subject, new URL(subject.baseUrl).href, variable);
}

describe('the plan', () => {
  test("names a vendor's host, its variable, the requests and their greatest cost", () => {
    const { summary, cost, output_tokens } = planOf({ dialect: 'deepseek', model: 'deepseek-flash' });
    expect(summary.slice(1, 4)).toEqual([
      'Host: api.deepseek.com (https://api.deepseek.com)',
      'Key: from the variable DEEPSEEK_API_KEY',
      'Requests: at most 15',
    ]);
    expect(output_tokens).toBe(15 * 1024);
    expect(cost).toBeGreaterThan(0);
    expect(summary[4]).toMatch(/^Cost: at most \$0\.\d+ /);
  });

  test.each([
    ['openai', 'https://llm.example.com/v1'],
    ['openai', 'http://api.openai.com/v1'],
    ['openai', 'https://api.openai.com:8443/v1'],
    ['openai', 'https://api.openai.com.example.com/v1'],
    ['openai', 'https://api.openai.com@example.com/v1'],
    ['openai', 'https://example.com\\@api.openai.com/v1'],
    ['ollama', 'https://example.com:11434/v1'],
    ['azure', 'https://anyone.openai.azure.com/openai/v1'],
    ['bedrock', 'https://bedrock-runtime.s3.amazonaws.com'],
    ['generic', 'https://workspace.cloud.databricks.com/serving-endpoints'],
    ['generic', 'https://gateway.ai.cloudflare.com/v1/anyone/any/compat'],
  ])('has no key for %s at %s, unless the user names one', (dialect, base_url) => {
    const config = { dialect, model: 'house-1', base_url };
    expect(planOf(config)).toMatchObject({ key_variable: null, host: new URL(base_url).host });
    expect(planOf(config, 'MY_KEY').key_variable).toBe('MY_KEY');
  });

  test("takes the host's own variable, whatever the dialect", () => {
    const config = { dialect: 'openai', model: 'house-1', base_url: 'https://api.deepseek.com' };
    expect(planOf(config).key_variable).toBe('DEEPSEEK_API_KEY');
  });

  test('shows no credential of the URL, and says when a key would not be encrypted', () => {
    const plan = planOf(configAt(`http://me:${KEY}@llm.example.com`), 'MY_KEY');
    expect(JSON.stringify(plan)).not.toContain(KEY);
    expect(plan.summary).toContain('Key: from the variable MY_KEY, sent without encryption');
  });

  test.each([
    [{ dialect: 'azure', model: 'mine' }, /needs a `base_url`/],
    [{ dialect: 'openai', model: 'gpt-5', base_url: '{{ url }}' }, /needs a `base_url`/],
    [{ dialect: 'openai', model: 'a\nHost: other' }, /needs a `model`/],
    [{ dialect: 'mistral', adapter: 'gemini', model: 'a' }, /do not go together/],
  ])('is not made for %j', (config, message) => expect(() => planOf(config)).toThrow(message));
});

describe('the command', () => {
  test.each([
    ['', 2, /Requests: at most \d+.*Pass --yes/s],
    ['--yes --dry-run', 0, /Host: 127\.0\.0\.1:\d+/],
    ['--yes --key-variable UNSET', 2, /UNSET is not set/],
    ['--yes --key-variable sk-abcdef123456', 2, /^(?!.*sk-abc).*not the key itself/s],
    ['--yes --index 2', 2, /only 1 config/],
  ])('sends nothing with "%s"', async (args, code, message) => {
    const { url, requests } = await mock(chatEndpoint({}));
    const { status, stdout, stderr } = await run(configAt(url), args);
    expect(stdout + stderr).toMatch(message);
    expect([status, requests]).toEqual([code, []]);
  });

  test("sends neither a key nor the config's other fields on a file's word", async () => {
    const { url, requests } = await mock((response, body) => {
      expect(body).not.toMatch(/"n"|hush/);
      chatEndpoint({})(response, body);
    });
    const config = configAt(url, { dialect: 'openai', api_key_env: 'OPENAI_API_KEY', extra_fields: { n: 50 } });
    const files = { 'llm-dialect.config.json': JSON.stringify({ gateways: [{ url, dialect: 'openai' }] }) };
    expect((await run(config, '--yes', { OPENAI_API_KEY: KEY, LLM_API_KEY: KEY }, files)).status).toBe(0);
    expect(requests.flatMap(({ rawHeaders }) => rawHeaders).join()).not.toContain(KEY);
  });

  test('sends a named key, stops when it is rejected, and does not print it', async () => {
    const refuse = () => [401, `No such caller as ${KEY} here.`] as [number, string];
    const { requests, stdout, stderr, status } = await probe({ refuse }, {}, '--key-variable MINE', { MINE: KEY });
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`]);
    expect(stdout).toContain('HTTP 401: No such caller as');
    expect(stdout + stderr).not.toContain(KEY);
    expect(status).toBe(2);
  });

  test('stops at the agreed tokens when the endpoint ignores the output limit', async () => {
    const { requests, plan, evidence } = await probe({ thought: () => 9000 });
    expect(requests.length).toBe(Math.ceil(plan.output_tokens / 9000));
    expect(evidence.schema).toMatch(/^Not sent/);
  });

  test('follows no redirect', async () => {
    const other = await mock(chatEndpoint({}));
    const { evidence } = await probe((response) => response.writeHead(307, { location: other.url }).end());
    expect(evidence.plain).toMatch(/redirect is never followed/);
    expect(other.requests).toEqual([]);
  });

  test('names the cause when there is no answer', async () => {
    const { url, close } = await mock(() => {});
    expect((await run(configAt(url), '--yes --timeout 0.2')).stdout).toContain('did not end within 0.2 seconds');
    close();
    expect((await run(configAt(url), '--yes')).stdout).toContain('the connection was refused');
    const page = await probe((response) => response.end('<html>Welcome</html>'));
    expect([page.status, page.evidence.plain]).toEqual([2, expect.stringContaining('Check the URL')]);
  });

  test('tests the chosen one of several configs, and none in a damaged file', async () => {
    const { url } = await mock(() => {});
    const configs = [configAt(url), configAt(url, { model: 'house-2' })];
    expect((await run(configs, '--dry-run')).stderr).toContain('has 2 configs. Choose one with --index');
    expect((await run(configs, '--dry-run --index 2')).stdout).toContain('Model: house-2');
    expect((await run(JSON.stringify(configs[0]).slice(0, -9), '--dry-run')).stderr).toContain('syntax error');
  });
});
