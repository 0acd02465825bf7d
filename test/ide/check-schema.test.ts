import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { checkSchema } from '../../shared';
import { schemaMarkdown, summarizeSchemas } from '../../shared/ide';
import { offsetAt } from '../lint/checks';

const seats = { type: 'integer', minimum: 1, multipleOf: 2 };
const schema = { type: 'object', properties: { seats }, required: ['seats'], nullable: false };
const tool = { name: 'book', inputSchema: schema };
const result = { jsonrpc: '2.0', id: 1, result: { tools: [tool] } };
const json = (value: unknown) => JSON.stringify(value, null, 2);

/** The text that each vendor's errors mark. */
function errorsIn(text: string) {
  const { vendors, error } = checkSchema(text);
  expect(error).toBeUndefined();
  const marked = vendors.map(({ id, findings }) => [
    id,
    findings
      .filter(({ severity }) => severity === 'error')
      .map(({ range }) => /\w+/.exec(text.slice(offsetAt(text, range.start)))?.[0]),
  ]);
  return Object.fromEntries(marked.filter(([, errors]) => errors.length > 0));
}

test.each([
  ['a schema', json(schema)],
  ['a tools/list result', json(result)],
  ['a BOM and CRLF', `\ufeff${json(result).replaceAll('\n', '\r\n')}`],
  ['an SSE event', `event: message\ndata: ${JSON.stringify(result)}\n\n`],
  ['JSON Lines', `{"jsonrpc":"2.0","id":0,"result":{}}\n${JSON.stringify(result)}\n`],
  ['a log', `[12:00:01] [server] got ${JSON.stringify(result)}\n[12:00:02] done [ok]\n`],
  ['Markdown', `Tools:\n\n\`\`\`json\n${json([tool])}\n\`\`\`\n`],
  ['Chat tools', json([{ type: 'function', function: { name: 'book', parameters: schema } }])],
  ['Claude tools', json([{ name: 'book', input_schema: schema }])],
  ['Bedrock tools', json({ tools: [{ toolSpec: { name: 'book', inputSchema: { json: schema } } }] })],
  ['an output format', json({ type: 'json_schema', name: 'trip', schema })],
  ['YAML', stringify([tool])],
  ['Python', `TOOLS = ${json([tool]).replace('false', 'False')}  # All of them.`],
  ['a Python call', `Tool(name="book", inputSchema=${json(schema).replace('false', 'False')})`],
  ['TypeScript', `const tools: Tool[] = [{ name: NAME, inputSchema: ${json(schema).replace(/"(\w+)":/g, '$1:')} }];`],
])('%s gives the same verdicts', (name, text) => {
  const { google = ['multipleOf'], ...strict } = errorsIn(text);
  expect(google).toEqual(['multipleOf']);
  expect(checkSchema(text).vendors[2].verdict).toBe(name === 'an output format' ? 'possibly-rejected' : 'rejected');
  expect(strict).toEqual({
    'openai-strict': [expect.any(String)],
    'anthropic-strict': [expect.any(String), 'minimum'],
  });
});

test('a portable tool has no problem anywhere', () => {
  const parameters = { type: 'object', properties: { port: { type: 'string' } } };
  const { vendors } = checkSchema(json({ name: 'book', parameters }));
  expect(vendors.filter(({ isStrict, findings }) => !isStrict && findings.length > 0)).toEqual([]);
});

test('names and counts are checked over the whole list', () => {
  const tools = Array.from({ length: 129 }, (_, n) => ({ name: `t${n % 128}`, inputSchema: { type: 'object' } }));
  const [openai, anthropic] = checkSchema(json(tools)).vendors;
  expect(openai.findings).toMatchObject([{ message: expect.stringContaining('at most 128 tools') }]);
  expect(anthropic.findings).toMatchObject([{ pointer: '/128/name', tool: 't0' }]);
});

test('an output schema of MCP is not sent to a vendor, also beside an input schema of null', () =>
  expect(checkSchema(json([tool, { name: 'list', inputSchema: null, outputSchema: schema }]))).toMatchObject({
    checked: 1,
    skipped: 1,
  }));

test('a tool that asks for strict mode gets it', () =>
  expect(Object.keys(errorsIn(json({ ...tool, strict: true })))).toContain('openai'));

test.each([
  ['', 'No schema was found'],
  ['{ "name": "app", "type": "module" }', 'No schema was found'],
  ['{ name: "book", inputSchema: { port: z.string() } }', 'built at run time'],
  [json(result).replace('"book",', '"book"'), 'expected a comma'],
  [json([tool, tool]).slice(0, -40), 'Invalid JSON'],
  [`${'{"items":'.repeat(300)}1${'}'.repeat(300)}`, 'nested more than'],
])('nothing is called fine that was not read: %#', (text, message) =>
  expect(checkSchema(text)).toMatchObject({ vendors: [], error: { message: expect.stringContaining(message) } }),
);

test('the report counts what it skipped, and gives the lines of the file', () => {
  const report = checkSchema(
    `[\n{ name: 'a.b', inputSchema: { type: 'object' } },\n{ name: 'c', inputSchema: z.any() }]`,
  );
  const markdown = schemaMarkdown(summarizeSchemas(report, 10));
  expect(markdown).toContain('Checked 1 schema. Skipped 1 that is not written out.');
  expect(markdown).toContain('- OpenAI: **Rejected**');
  expect(markdown).toContain('- Line 12, in `a.b`');
});

test('the report of a large schema stays short, and counts the rest', () => {
  const properties = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`p${n}`, { type: 'string' }]));
  const markdown = schemaMarkdown(summarizeSchemas(checkSchema(json({ type: 'object', properties }))));
  expect(markdown).toContain('There are 16 more problems of this kind.');
});
