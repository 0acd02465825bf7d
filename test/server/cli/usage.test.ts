import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { chat, completion, har, loopStep, user } from '../../analysis/har';
import { folderWith } from './folder';

const line = (sessionId: string, id: string, output_tokens: number, day = 4) => {
  const usage = { input_tokens: 100, cache_read_input_tokens: 900, output_tokens };
  const message = {
    id,
    type: 'message',
    role: 'assistant',
    model: 'claude-sonnet-4-6',
    content: [{ type: 'text', text: 'Six.' }],
    usage,
  };
  const timestamp = new Date(2027, 0, day, 23, 30).toISOString();
  return `${JSON.stringify({ parentUuid: null, sessionId, type: 'assistant', uuid: `${id}-${output_tokens}`, timestamp, message })}\n`;
};
const TRANSCRIPTS = {
  'logs/a.jsonl': line('one', 'msg_1', 1),
  'logs/old/b.jsonl.gz': gzipSync(line('one', 'msg_1', 100) + line('two', 'msg_2', 200, 5)),
  'logs/settings.json': '{"theme":"dark"}',
  '.gitignore': 'logs',
};
const UNPRICED = JSON.stringify(
  completion({ content: 'Six.' }, { model: 'ferry-1', usage: { prompt_tokens: 1000, completion_tokens: 100 } }),
);

test('counts a message in several files once, by its fullest copy', () => {
  const { status, stdout, stderr } = folderWith(TRANSCRIPTS).run('usage . logs/a.jsonl --format json');
  const totals = {
    calls: 2,
    input_tokens: 2000,
    output_tokens: 300,
    cache_hit_rate: 0.9,
    cost: 0.00564,
    unpriced_calls: 0,
  };
  expect([status, stderr]).toEqual([0, '']);
  expect(JSON.parse(stdout)).toMatchObject({ totals, models: [{ model: 'claude-sonnet-4-6', ...totals }] });
});

test('totals by local day, and by conversation', () => {
  const other = chat([user('Fare?')], { content: 'Two.' });
  const { run } = folderWith({
    ...TRANSCRIPTS,
    'run.har': har([loopStep(0, [0, 2000]), other, loopStep(1, [2000, 9])]),
  });
  expect(JSON.parse(run('usage logs --by day --format json').stdout).days).toMatchObject([
    { day: '2027-01-04', output_tokens: 100 },
    { day: '2027-01-05', output_tokens: 200 },
  ]);
  expect(JSON.parse(run('usage . --by conversation --format json').stdout).conversations).toMatchObject([
    { conversation: 'run.har#1', calls: 2 },
    { conversation: 'two' },
    { conversation: 'one' },
    { conversation: 'run.har#2', calls: 1 },
  ]);
});

test('the table marks estimates, and counts the calls without a price', () => {
  const { stdout } = folderWith(TRANSCRIPTS).run('usage logs -', UNPRICED);
  expect(stdout.replace(/20\d\d-\d\d-\d\d/, 'DAY').split('\n')).toEqual([
    'Model              Calls  Input  Cache read  Cache write  Hit rate  Output      Cost  Unpriced',
    'claude-sonnet-4-6      2  2,000       1,800            0     90.0%     300  ~$0.0056',
    'ferry-1                1  1,000           0            0      0.0%     100                   1',
    'Total                  3  3,000       1,800            0     60.0%     400  ~$0.0056         1',
    '',
    '~ marks an estimate from token counts. The oldest price used is from DAY. 1 call has no known price or no token counts, and is not in the cost.',
    '',
  ]);
});

test('takes prices from the workspace file', () => {
  const models = [{ dialect: 'vllm', model: 'ferry-1', price: { input: 1, output: 10 } }];
  const { run } = folderWith({ 'llm-dialect.config.json': JSON.stringify({ models }), 'a.log': UNPRICED });
  expect(JSON.parse(run('usage . --format json').stdout).totals).toMatchObject({ cost: 0.002, unpriced_calls: 0 });
});

test('says what it could not read', () => {
  const { run } = folderWith({
    'a.jsonl': line('one', 'msg_1', 1) + line('one', 'msg_2', 1).slice(0, 90),
    'b.txt': 'Hello',
  });
  expect(run('usage a.jsonl')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('1 record could not be read'),
  });
  expect(run('usage b.txt')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('b.txt has no calls'),
  });
  expect([run('usage missing').status, run('usage').status]).toEqual([2, 2]);
});

test('normalize shows the cost of each response and the total', () => {
  const { stdout } = folderWith({ 'run.har': har([loopStep(0, [0, 2000]), loopStep(1, [2000, 0])]) }).run(
    'normalize run.har',
  );
  expect(stdout).toMatch(
    /~\$0\.0083.*\n.*~\$0\.0014.*\n\nTokens {2}4,010 input \(2,000 cached\).*\nCost {2}~\$0\.0096/,
  );
});
