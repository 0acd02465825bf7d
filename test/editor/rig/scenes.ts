// Invented captures that show the panel at work, for the screenshots.
import { har } from '../../analysis/har';
import { loop } from '../../client/agent-run';
import { event } from '../../client/logs';

const pieces = (text: string) => text.match(/\s*\S+/g) ?? [];

function chat(id: string, model: string, deltas: object[], finish?: string, usage?: object) {
  const chunk = (delta: object, finish_reason: string | null = null, rest = {}) =>
    event({ id, model, choices: [{ index: 0, delta, finish_reason }], ...rest, object: 'chat.completion.chunk' });
  const end = finish ? `${chunk({}, finish, { usage })}data: [DONE]\n\n` : '';
  return [{ role: 'assistant' }, ...deltas].map((delta) => chunk(delta)).join('') + end;
}

const says = (text: string) => pieces(text).map((content) => ({ content }));
const thinks = (text: string) => pieces(text).map((reasoning_content) => ({ reasoning_content }));
const calls = (name: string, args: string) => [
  { tool_calls: [{ index: 0, id: 'call_7f3a', type: 'function', function: { name, arguments: '' } }] },
  ...(args.match(/.{1,6}/g) ?? []).map((piece) => ({ tool_calls: [{ index: 0, function: { arguments: piece } }] })),
];
const usageOf = (input: number, cached: number, reasoning: number, answer: number) => ({
  prompt_tokens: input,
  completion_tokens: reasoning + answer,
  total_tokens: input + reasoning + answer,
  prompt_tokens_details: { cached_tokens: cached },
  completion_tokens_details: { reasoning_tokens: reasoning },
});

const THOUGHT =
  'They want to be in Suzhou before ten and would rather not change trains. The timetable has two direct ones. ' +
  'The 07:42 leaves a margin of more than forty minutes, while the 08:20 arrives with only eight to spare, which ' +
  'is too little if the venue is across town. Both cost about the same. I should recommend the earlier one, show ' +
  'the other for comparison, and hold a seat, since they asked me to and a hold can be cancelled for free.';
const ANSWER = `Take the **07:42**: it leaves you time to cross town.

| Train | Leaves | Arrives |
| --- | --- | --- |
| G7582 | 07:42 | 09:18 |
| G7354 | 08:20 | 09:52 |`;
const HOLD = calls('hold_seat', '{"train":"G7582","booking":90071992547409931,"window":true}');

/** Stamps each event as a logger does, with one long pause. */
function logged(stream: string, start: number) {
  const timeOf = (index: number) => start + index * 24 + (index > 0 ? 380 : 0) + (index > 14 ? 2600 : 0);
  return stream
    .split(/\n+/)
    .filter(Boolean)
    .map(
      (line, index) => `${new Date(Date.UTC(2026, 8, 21, 10) + timeOf(index)).toISOString().slice(11, 23)} ${line}\n`,
    )
    .join('');
}

const RATE_LIMIT = '{"error":{"message":"Rate limit reached: 60 requests per minute.","type":"rate_limit_error"}}';
const NOT_PASSED_BACK = 'The `reasoning_content` in the thinking mode must be passed back to the API.';
const TOPICS = ['Hangzhou East', 'Suzhou', 'Nanjing South', 'Wuxi', 'Ningbo', 'Shaoxing North', 'Hefei'];

function attempt(index: number) {
  const [id, city] = [`req-${index}`, TOPICS[index % TOPICS.length]];
  const model = index % 3 === 2 ? 'kimi-k2.6' : 'deepseek-v4-pro';
  const usage = usageOf(410 + index * 37, 256, 180 + index * 11, 64);
  const text = says(`The next train to ${city} leaves at ${8 + (index % 9)}:15 from platform ${1 + (index % 5)}.`);
  if (index % 11 === 3) return `10:00:00.000 status=429 body=${RATE_LIMIT}\n`;
  if (index % 13 === 6) return logged(chat(id, model, text.slice(0, 5)), index * 9000);
  if (index % 17 === 8)
    return logged(chat(id, model, thinks(THOUGHT), 'length', usageOf(410, 256, 512, 0)), index * 9000);
  const deltas = [...thinks('The timetable has the answer.'), ...(index % 4 === 1 ? HOLD : text)];
  return logged(chat(id, model, deltas, index % 4 === 1 ? 'tool_calls' : 'stop', usage), index * 9000);
}

const anthropic = (type: string, fields: object) => `event: ${type}\n${event({ type, ...fields })}`;
const message = {
  id: 'msg_01',
  role: 'assistant',
  model: 'claude-sonnet-4-5',
  content: [],
  usage: { input_tokens: 412 },
};

export const SCENES = {
  'healthy.sse': chat(
    'a41',
    'deepseek-v4-pro',
    [...thinks(THOUGHT), ...says(ANSWER), ...HOLD],
    'tool_calls',
    usageOf(412, 256, 118, 74),
  ),
  'cut.log': logged(
    chat('b72', 'kimi-k2.6', [
      ...thinks('The 07:42 has the better margin, so I will hold that one.'),
      ...says('I am holding a seat on the **07:42** for you.'),
      ...HOLD.slice(0, 9),
    ]),
    0,
  ),
  'failed.sse': [
    anthropic('message_start', { message }),
    anthropic('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }),
    ...pieces('Two direct trains reach Suzhou before ten. The first').map((text) =>
      anthropic('content_block_delta', { index: 0, delta: { type: 'text_delta', text } }),
    ),
    anthropic('error', { error: { type: 'overloaded_error', message: 'Overloaded' } }),
  ].join(''),
  'refused.log': `\
10:00:00.120 POST https://api.deepseek.com/chat/completions
{
  "model": "deepseek-v4-pro",
  "tools": [{ "type": "function", "function": { "name": "timetable" } }],
  "messages": [
    { "role": "user", "content": "The first train to Suzhou?" },
    {
      "role": "assistant",
      "tool_calls": [{ "id": "call_1", "function": { "name": "timetable", "arguments": "{}" } }]
    },
    { "role": "tool", "tool_call_id": "call_1", "content": "07:42" }
  ]
}
10:00:00.410 status=400 ${JSON.stringify({ error: { message: NOT_PASSED_BACK, type: 'invalid_request_error' } })}
`,
  'run.har': har(loop(40, 26)),
  'many.log': Array.from({ length: 48 }, (_, index) => attempt(index)).join(''),
};
