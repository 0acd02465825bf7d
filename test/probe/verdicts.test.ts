import { describe, expect, test } from 'vitest';
import { lint } from '../../shared';
import { ADAPTERS, wire } from '../responses/wire';
import type { Body } from './endpoint';
import { probe } from './rig';

const OFF = 'reasoning_effort: "none"';
const effort = (level: string) => `reasoning_effort: "${level}"`;
const LEVELS: Record<string, number> = { none: 0, low: 40, medium: 200, high: 800 };
const honouring = {
  thought: ({ reasoning_effort = 'medium' }: Body) => LEVELS[reasoning_effort],
  refuse: ({ reasoning_effort = 'medium' }: Body) => !(reasoning_effort in LEVELS) && 'Unknown effort.',
};
const entry = { dialect: 'generic', model: 'house-1', adapters: ['openai-completions'] };

describe('thinking', () => {
  test('an endpoint that honours its fields gets an entry that the linter then uses', async () => {
    const { status, verdicts, evidence, workspace, plan, bodies } = await probe(honouring);
    expect(verdicts).toMatchObject({
      plain: 'sound',
      stream: 'sound',
      toolLoop: 'sound',
      schema: 'sound',
      [OFF]: 'honoured',
      'enable_thinking: false': 'ignored',
      [effort('minimal')]: 'refused',
      [effort('low')]: 'honoured',
      [effort('medium')]: 'inconclusive',
      [effort('high')]: 'honoured',
    });
    expect(evidence[effort('high')]).toBe('The reply has 800 thinking tokens. Without this field, it has 200.');
    expect(evidence[effort('max')]).toBe('HTTP 400: Unknown effort.');
    expect(status).toBe(0);
    expect(workspace).toEqual({ models: [{ ...entry, thinking: 'on', efforts: ['low', 'medium', 'high'] }] });
    const codesFor = (level: string) =>
      lint(`dialect: generic\nmodel: house-1\nthinking: { effort: ${level} }`, { filename: 'a.yaml', workspace });
    expect([codesFor('medium'), codesFor('max')]).toMatchObject([[], [{ code: 'unsupported-effort' }]]);
    expect(bodies.length).toBeLessThanOrEqual(plan.requests);
    expect(bodies.reduce((sum, body) => sum + body.max_tokens, 0)).toBeLessThanOrEqual(plan.output_tokens);
  });

  test.each([false, true])('an endpoint that ignores all, with hidden thinking: %s', async (hides) => {
    const { rows, workspace } = await probe({ thought: () => 300, hides });
    expect(new Set(rows.filter((row: Body) => row.sent).map((row: Body) => row.verdict))).toEqual(new Set(['ignored']));
    expect(workspace).toEqual({ models: [{ ...entry, thinking: 'always', efforts: [] }] });
  });

  test('an endpoint that refuses every option', async () => {
    const plain = ['model', 'messages', 'max_tokens', 'stream'];
    const { rows, workspace } = await probe({
      refuse: (body) => Object.keys(body).some((key) => !plain.includes(key)) && 'Unknown field.',
    });
    const [first, stream, ...rest] = rows.map((row: Body) => row.verdict);
    expect([first, stream, ...new Set(rest)]).toEqual(['sound', 'sound', 'refused']);
    expect(workspace.models).toEqual([{ ...entry, thinking: 'never', efforts: [] }]);
  });

  test("a gateway that reads another dialect's switch is declared as that dialect", async () => {
    const { verdicts, workspace, url } = await probe({ thought: (body) => (body.enable_thinking ? 300 : 0) });
    expect(verdicts).toMatchObject({
      'enable_thinking: true': 'honoured',
      'thinking.type: "adaptive"': 'inconclusive',
    });
    expect(workspace).toMatchObject({
      models: [{ dialect: 'qwen', thinking: 'off' }],
      gateways: [{ url: `${url}/v1`, dialect: 'qwen' }],
    });
  });

  test("a vendor's unlisted model is asked only in that vendor's fields", async () => {
    const thought = (body: Body) => (body.thinking?.type === 'disabled' ? 0 : 300);
    const { rows, workspace } = await probe({ thought }, { dialect: 'kimi', thinking: { mode: 'disabled' } });
    expect(rows.filter((row: Body) => /^(on|off)$/.test(row.check))).toMatchObject([
      { sent: 'thinking.type: "disabled"', verdict: 'honoured' },
      { sent: 'thinking.type: "enabled"', verdict: 'honoured' },
    ]);
    expect(workspace.models).toMatchObject([{ dialect: 'kimi', thinking: 'on' }]);
  });

  test('a model that thinks only sometimes proves nothing', async () => {
    const { verdicts, workspace } = await probe({ thought: (body) => (body.stream ? 0 : 300) });
    expect(verdicts[OFF]).toBe('inconclusive');
    expect(workspace.models).toEqual([entry]);
  });

  test('one short reply at a high level is chance', async () => {
    const { verdicts } = await probe({ thought: (body) => (body.reasoning_effort === 'high' ? 20 : 300) });
    expect(verdicts[effort('high')]).toBe('inconclusive');
  });

  test('a rate limit is no refusal, and leaves the entry open', async () => {
    const { verdicts, workspace } = await probe({
      thought: honouring.thought,
      refuse: (body) => /none|high/.test(body.reasoning_effort) && [429, 'Slow down.'],
    });
    expect([verdicts[OFF], verdicts[effort('high')]]).toEqual(['inconclusive', 'inconclusive']);
    expect(workspace.models).toEqual([entry]);
  });
});

describe('streams, tools and schemas', () => {
  test('what an endpoint drops', async () => {
    const { verdicts } = await probe({ ignores: ['stream', 'tools', 'response_format'] });
    expect(verdicts).toMatchObject({ stream: 'ignored', toolLoop: 'inconclusive', schema: 'ignored' });
  });

  test('a cut stream is broken, and the other checks do without it', async () => {
    const { verdicts, status } = await probe({
      ...honouring,
      stream: (text) => text.slice(0, text.indexOf('\n\n') + 2),
    });
    expect(verdicts).toMatchObject({ stream: 'broken', toolLoop: 'sound', [OFF]: 'honoured' });
    expect(status).toBe(1);
  });

  test('a filtered reply is not broken', async () => {
    const { verdicts } = await probe({ stream: (text) => text.replace('"stop"', '"content_filter"') });
    expect(verdicts.stream).toBe('inconclusive');
  });

  test('a model that only streams', async () => {
    const { verdicts, workspace } = await probe({ refuse: (body) => !body.stream && 'Streams only.' });
    expect(verdicts).toMatchObject({ plain: 'refused', stream: 'sound', toolLoop: 'sound' });
    expect(workspace.models[0].streamsOnly).toBe('always');
  });

  test('the tool loop sends the reasoning back, and is broken if its result is refused', async () => {
    const { verdicts, evidence, bodies } = await probe({
      thought: () => 300,
      refuse: (body) => body.messages.length > 1 && 'Missing signature.',
    });
    expect(bodies.at(-2).messages.slice(1)).toMatchObject([
      { role: 'assistant', reasoning_content: 'Hmm. ' },
      { role: 'tool', tool_call_id: 'call_1' },
    ]);
    expect(verdicts.toolLoop).toBe('broken');
    expect(evidence.toolLoop).toContain('HTTP 400: Missing signature.');
  });

  test.each(ADAPTERS)('%s: sound replies are sound, and the linter accepts the requests', async (adapter) => {
    const { verdicts, bodies, requests, plan } = await probe(
      (response, text, { url = '' }) => {
        const isCall = text.includes('get_locker_code') && !text.includes('QX7294');
        const calls = [{ name: 'get_locker_code', fragments: ['{"locker":12}'] }];
        const answer = text.includes('planet_label') ? '{"planet_label":"Jupiter"}' : 'QX7294';
        const { body, stream } = wire(adapter, isCall ? { calls } : { text: [answer] });
        response.end(/stream/.test(url) || JSON.parse(text).stream ? stream : JSON.stringify(body));
      },
      { adapter },
    );
    expect(verdicts).toMatchObject({ plain: 'sound', stream: 'sound', toolLoop: 'sound', schema: 'sound' });
    expect(bodies.length).toBeLessThanOrEqual(plan.requests);
    for (const index of [0, -3, -2, -1]) {
      const url = `https://llm.example.com${requests.at(index)?.url?.replace('/v1', '')}`;
      const findings = lint(JSON.stringify(bodies.at(index)), { filename: 'a.json', url });
      expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
    }
  });
});
