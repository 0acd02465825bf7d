import { describe, expect, test } from 'vitest';
import { normalize, verdictOf } from '../../shared';
import { completion } from '../responses/wire';

const summariesOf = (text: string) => normalize(text).map((response) => [response.content, verdictOf(response)]);

describe('forms', () => {
  const body = completion({ content: "it's é" });
  const json = JSON.stringify(body);
  const pretty = JSON.stringify(body, null, 2).split('\n');
  const bytewise = [...Buffer.from(json)].map((byte) =>
    byte === 34 || byte > 126 ? `\\x${byte.toString(16)}` : String.fromCharCode(byte),
  );
  test.each([
    ["nginx's escapes", `10.0.0.1 200 "${bytewise.join('')}"`],
    ['a YAML string', `body:\n  string: '${json.replaceAll("'", "''")}'`],
    ['a diff', pretty.map((line) => `+${line}`).join('\n')],
    ['a box', pretty.map((line) => `│ ${line.padEnd(50)} │`).join('\n')],
    ['a margin', pretty.map((line) => `${line}   app.py:12`).join('\n')],
    ['a record beside its request', JSON.stringify({ messages: [], responseBody: json })],
    ['one choice alone', `Choice(finish_reason='stop', index=0, message=Message(content="it's é", role='assistant'))`],
  ])('%s', (_, text) => expect(summariesOf(text)).toEqual([["it's é", 'complete']]));
});
