import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { applyEdits, fixAll } from '../checks';
import { testRule } from '../rule-tester';

const file = (schema: string) => `from openai import OpenAI

FERRY = ${schema}

OpenAI().responses.create(
    model="gpt-6-luna",
    input="When is the next ferry?",
    tools=[{"type": "function", "name": "book", "strict": True, "parameters": FERRY}],
)
`;
const ferry = (type: string, required: string) =>
  file(`{
    "type": "object",
    "properties": {"port": {"type": "string"}, "time": {"type": ${type}}},
    "required": [
        "port",  # Always known.${required}
    ],
    "additionalProperties": False,
}`);

testRule('invalid-schema', {
  filename: 'ferry.py',
  faulty: ferry('"string"', ''),
  clean: ferry('"string"', '\n        "time",'),
  severity: 'error',
  pointer: '/tools/0/parameters/properties/time',
  message:
    'OpenAI requires every property of a strict schema to be in `required`, and "time" is not. The request will be rejected. Add it there. To keep it optional, also allow null for it.',
  fixes: {
    'Require "time", and allow null': ferry('["string", "null"]', '\n        "time",'),
    'Require "time"': ferry('"string"', '\n        "time",'),
  },
});

const findingsIn = (text: string, filename = 'ferry.py') =>
  lint(text, { filename }).filter(({ code }) => code === 'invalid-schema');

test('two faults on one property are two findings', () => {
  const text = file(
    '{"type": "object", "properties": {"seat": {"type": "object", "properties": {}}}, "additionalProperties": False}',
  );
  expect(findingsIn(text).map(({ pointer, fixes }) => [pointer, fixes?.[0]?.title])).toEqual([
    ['/tools/0/parameters/properties/seat', 'Set `additionalProperties` to false'],
    ['/tools/0/parameters/properties/seat', 'Require "seat", and allow null'],
  ]);
});

test.each([
  '{"type": "object", "properties": {"a": {"type": "string"}}, "required": names, "additionalProperties": False}',
  '{"type": "object", "properties": {"a": {"type": "string"}}, **STRICT}',
  'Ferry.model_json_schema()',
])('what is decided at run time is not judged: %s', (schema) => expect(findingsIn(file(schema))).toEqual([]));

test('a property is not taken for the keyword of the same name', () => {
  const properties = { minimum: { type: 'string' }, type: { type: 'string' }, const: { type: 'string' } };
  const parameters = { type: 'object', properties, default: { const: 1 } };
  const body = {
    contents: [{ parts: [{ text: 'Hi' }] }],
    tools: [{ functionDeclarations: [{ name: 'a', parameters }] }],
  };
  const url = 'https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent';
  expect(lint(JSON.stringify(body), { filename: 'a.json', url })).toEqual([]);
});

test('fix all closes every object, but no map, and makes nothing required', () => {
  const schema = (closed: string) => {
    const seats = Array.from({ length: 30 }, (_, n) => `"s${n}": {"type": "object", "properties": {}${closed}}`);
    return `{"type": "object", "properties": {${seats.join(', ')}, "notes": {"type": "object", "additionalProperties": True}}${closed}}`;
  };
  expect(fixAll(file(schema('')), 'ferry.py')).toBe(file(schema(', "additionalProperties": False')));
});

const claude = (seats: string) => `url: https://api.anthropic.com/v1/messages
body:
  model: claude-opus-5
  max_tokens: 1024
  messages: [{ role: user, content: Book it. }]
  output_config:
    format:
      type: json_schema
      schema:
        type: object
        additionalProperties: false
        properties:
          seats:
            type: integer
            ${seats}
`;

test('a bound moves into the description, but not in fix all', () => {
  const text = claude('description: How many.\n            minimum: 1');
  const [fix] = findingsIn(text, 'a.yaml')[0].fixes ?? [];
  expect(applyEdits(text, fix.edits)).toBe(claude('description: "How many. (minimum: 1)"'));
  expect(fixAll(text, 'a.yaml')).toBe(text);
});

const gemini = (
  port: string,
  key = 'parameters',
) => `POST https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent

{ "contents": [{ "parts": [{ "text": "Hi" }] }],
  "tools": [{ "function_declarations": [{ "name": "book", "${key}": { "type": "OBJECT", "properties": { "port": { ${port} } } } }] }] }`;

test.each([
  ['"const": "Doolin"', gemini('"type": "string", "enum": ["Doolin"]')],
  ['"type": ["string", "null"]', gemini('"type": "string", "nullable": true')],
  ['"type": "number", "multipleOf": 2', gemini('"type": "number", "multipleOf": 2', 'parametersJsonSchema')],
])('the first fix for Gemini keeps the meaning of %s', (port, fixed) => {
  const [fix] = findingsIn(gemini(port), 'a.http')[0].fixes ?? [];
  expect(applyEdits(gemini(port), fix.edits)).toBe(fixed);
});

test('a name is appended to a YAML list in its own style', () => {
  const yaml = (more: string) => `url: https://api.openai.com/v1/responses
body:
  model: gpt-6-luna
  input: Book it.
  tools:
    - type: function
      name: book
      strict: true
      parameters:
        type: object
        properties: { port: { type: string }, time: { type: string } }
        required:
          - port # Always known.${more}
        additionalProperties: false
`;
  const fix = findingsIn(yaml(''), 'a.yaml')[0].fixes?.at(-1);
  expect(applyEdits(yaml(''), fix?.edits ?? [])).toBe(yaml('\n          - time'));
});
