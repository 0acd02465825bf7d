import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { INNER_WRAPPERS, PRINTERS, WRAPPERS } from '../capture/wrappers';
import { chat, sse, wire } from '../responses/wire';
import { printTable, race } from './measure';
import { textReply, tokens } from './normalize-inputs';

const { normalize } = createRequire(__filename)('llm-dialect');

const CHAT = 'openai-completions';
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const wrapped = (name: string) => (size: number) =>
  ({ ...WRAPPERS, ...INNER_WRAPPERS })[name](textReply(CHAT, size).stream);
const printed = (name: string) => (size: number) => textReply(CHAT, size).events.map(PRINTERS[name]).join('\n');

function cumulative(size: number) {
  // Its bytes grow with the square of its events.
  const all = tokens(Math.round(9 * Math.sqrt(size)));
  return chat(all.map((_, index) => `So${all.slice(0, index + 1).join('')}`));
}

function interleaved(size: number) {
  const streams = times(size / 10, (index) => textReply(CHAT, 8, `r${index}`).events);
  return sse(streams[0].flatMap((_, step) => streams.map((events) => events[step])));
}

const CASES: Record<string, (events: number) => string> = {
  'clean SSE': (size) => textReply(CHAT, size).stream,
  'Bedrock events': (size) => textReply('bedrock-converse', size).stream,
  'Cohere events': (size) => textReply('cohere-chat', size).stream,
  'Ollama lines': (size) => textReply('ollama-chat', size).stream,
  'a prefix on each line': wrapped('timestamps'),
  'colour codes': wrapped('colours'),
  'Docker records': wrapped('docker records'),
  'logfmt records': wrapped('logfmt'),
  'Python reads of 47 bytes': wrapped('Python reads'),
  'chunk sizes': wrapped('chunk sizes'),
  'a HAR file': wrapped('HAR'),
  'one huge line': wrapped('no line breaks'),
  'pretty JSON': printed('pretty JSON'),
  'Python objects': printed('Python objects'),
  'console.dir': printed('console.dir'),
  'a cumulative stream': cumulative,
  'many tool calls': (size) =>
    wire(CHAT, { calls: times(size / 2, (n) => ({ name: 'f', fragments: [`{"n":${n}}`] })) }).stream,
  'many interleaved responses': interleaved,
};

async function main() {
  const rows = [];
  for (const [name, input] of Object.entries(CASES)) {
    const [few, some, many] = [20, 10_000, 100_000].map((size) => Buffer.from(input(size)));
    assert(
      normalize(many).every(({ is_finished, error }) => is_finished && !error),
      name,
    );
    const time = await race({ few: () => normalize(few), some: () => normalize(some), many: () => normalize(many) }, 5);
    rows.push({
      Input: name,
      '20 events, ms': time.few,
      '10,000, ms': time.some,
      '10,000, MB/s': some.length / time.some / 1000,
      'Growth for 10x': (10 * (time.many / many.length)) / (time.some / some.length),
    });
  }
  printTable('Normalizing through the library', rows);
}

void main();
