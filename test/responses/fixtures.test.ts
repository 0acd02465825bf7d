// Small invented captures, most of them after a public bug report. Their expected values are model-labelled.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type NormalizedResponse, normalize } from '../../shared';
import { faultsOf } from './read';

const cases = [join(__dirname, 'fixtures'), join(__dirname, '../capture/fixtures')].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => !name.endsWith('.expected.json'))
    .map((name) => [name, join(folder, name)]),
);

function check(
  response: NormalizedResponse,
  { about: _, source: __, tool_calls, warnings, context_includes, ...fields },
) {
  expect(response).toMatchObject(fields);
  expect([...new Set(faultsOf(response))]).toEqual(warnings);
  if (context_includes) expect(JSON.stringify(response.provider_context)).toContain(context_includes);
  if (!tool_calls) return;
  const calls = tool_calls.map(({ id, name, arguments: input, raw_arguments, arguments_include }) => ({
    ...(id && { id }),
    function: {
      name,
      arguments: arguments_include
        ? expect.stringContaining(arguments_include)
        : (raw_arguments ?? expect.toSatisfy((text) => JSON.stringify(JSON.parse(text)) === JSON.stringify(input))),
    },
  }));
  expect(response.tool_calls).toMatchObject(calls);
}

test.each(cases)('%s', (_, file) => {
  const expected = JSON.parse(readFileSync(file.replace(/\.\w+$/, '.expected.json'), 'utf8'));
  const responses = normalize(readFileSync(file));
  const wanted = expected.responses ?? [expected];
  expect(responses).toHaveLength(wanted.length);
  for (const [index, response] of responses.entries()) check(response, wanted[index]);
});
