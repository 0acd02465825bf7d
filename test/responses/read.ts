import * as fc from 'fast-check';
import { expect } from 'vitest';
import { type NormalizedResponse, type NormalizeOptions, normalize } from '../../shared';
import { ADAPTERS } from './wire';

export function only(input: Parameters<typeof normalize>[0], options?: NormalizeOptions) {
  const responses = normalize(input, options);
  expect(responses).toHaveLength(1);
  return responses[0];
}

/** The codes of the warnings and errors. */
export const faultsOf = ({ findings }: NormalizedResponse) =>
  findings.filter(({ severity }) => severity !== 'info').map(({ code }) => code);

/** A result without its places in the input. */
export const meaningOf = (response: NormalizedResponse) => ({
  adapter: response.adapter,
  content: response.content,
  reasoning: response.reasoning,
  calls: response.tool_calls.map(({ id, function: call }) => [id, call.name, call.arguments]),
  finish: response.finish_reason,
  isFinished: response.is_finished,
  usage: response.usage,
  error: response.error?.message,
  context: response.provider_context,
  faults: faultsOf(response),
});

/** The text that a range stands for. */
export function sourceOf(input: string, { range: { start, end } }: Pick<NormalizedResponse, 'range'>) {
  const lines = input.split(/\r?\n/).slice(start.line, end.line + 1);
  lines[lines.length - 1] = lines[lines.length - 1].slice(0, end.character);
  return lines.join('\n').slice(start.character);
}

/** Text that looks like the wrappers around it. */
const HOSTILE = [
  ...[
    'data: ',
    'data: [DONE]',
    '[DONE]',
    '\n\ndata: {"a":1}\n\n',
    'event: ping',
    '```',
    '```json\n',
    '> ',
    '2026-01-02T03:04:05Z INFO ',
  ],
  ...[
    '“',
    '”',
    '’',
    '"',
    "'",
    "b'",
    '\\',
    '\\n',
    '\\x41',
    '\\u0041',
    '{',
    '}',
    '[',
    ']',
    '{"error":{"message":"x"}}',
    '[Object]',
    '[...]',
  ],
  ...[
    '\u2028',
    '\u0085',
    '\r\n',
    '\t',
    '\x1b[31m',
    '\ufeff',
    '雨',
    '😀',
    'é',
    ' ',
    'None',
    'HTTP/1.1 500 Oops',
    'curl: (18) closed',
    '\n1f\n',
  ],
  ...['Chunk(id=', "'''", '#012', '__proto__', 'status=500', 'Error: 400 no'],
];
// The counter keeps a text from looking like a growing snapshot of itself.
const fragments = fc
  .array(fc.array(fc.constantFrom(...HOSTILE), { minLength: 1, maxLength: 4 }), { maxLength: 6 })
  .map((lists) => lists.map((list, index) => (index === 1 ? '1' : index === 0 ? '0' : '') + list.join('')));
const call = fragments.map((pieces) => ({
  name: 'note',
  fragments: ['{"n":12,"text":"', ...pieces.map((piece) => JSON.stringify(piece).slice(1, -1)), '"}'],
}));

export const anyAdapter = fc.constantFrom(...ADAPTERS);
export const anyScript = fc
  .record({ reasoning: fragments, text: fragments, calls: fc.array(call, { maxLength: 2 }) })
  .filter(({ text, calls }) => text.length + calls.length > 0);
