import { describe, expect, test } from 'vitest';
import { faultsOf, only } from '../read';
import { chat } from '../wire';

describe('structured output', () => {
  const schema = {
    type: 'object',
    properties: {
      'a/b': { type: 'array', items: { type: 'integer' } },
      name: { anyOf: [{ type: 'string' }, { type: 'null' }] },
    },
    required: ['id'],
    additionalProperties: false,
  };

  test('an answer that is JSON is offered parsed', () => {
    expect(only(chat(['<think>Hm</think>{"a":', '1}'])).parsed).toEqual({ a: 1 });
    expect(only(chat(['```json\n[1]\n```'])).parsed).toEqual([1]);
    expect(only(chat(['{"a":']))).not.toHaveProperty('parsed');
  });

  test('each violation is one finding with its path', () => {
    const { findings } = only(chat(['{"a/b":[1,"x"],"name":3,"extra":true}']), { schema });
    expect(findings.map(({ code, pointer }) => `${code} ${pointer}`).sort()).toEqual(
      ['', '/a~1b/1', '/extra', '/name'].map((pointer) => `schema-violation ${pointer}`),
    );
  });

  test('the violations inside an optional object or a tagged union are named', () => {
    const shape = (kind: string) => ({
      type: 'object',
      properties: { kind: { const: kind }, size: { type: 'integer' } },
      additionalProperties: false,
    });
    const items = { anyOf: [shape('box'), shape('bag'), { type: 'null' }] };
    const answer = '[{"kind":"bag","size":"x","extra":1},null,{"kind":"cup"},5]';
    const { findings } = only(chat([answer]), { schema: { items } });
    expect(findings.map(({ pointer }) => pointer)).toEqual(['/0/size', '/0/extra', '/2', '/3']);
  });

  test.each([{ const: null }, { enum: [null] }])('an object that is optional by %j', (none) => {
    const schema = { anyOf: [{ type: 'object', properties: { size: { type: 'integer' } } }, none] };
    expect(only(chat(['{"size":"x"}']), { schema }).findings).toMatchObject([{ pointer: '/size' }]);
  });

  test('the allowed values are named, also behind a reference', () => {
    const properties = { 'a/b %': { $ref: '#/$defs/Color' }, kind: { const: 'box' } };
    const schema = { properties, $defs: { Color: { anyOf: [{ enum: ['red', 'blue'] }, { type: 'null' }] } } };
    expect(only(chat(['{"a/b %":"pink","kind":"bag"}']), { schema }).findings).toMatchObject([
      { message: expect.stringContaining('allows only `["red","blue"]`') },
      { message: expect.stringContaining('allows only `"box"`') },
    ]);
  });

  test('a capped list says so', () => {
    const { findings } = only(chat([JSON.stringify(Array(103).fill(1))]), { schema: { items: { type: 'string' } } });
    expect(findings).toHaveLength(101);
    expect(findings[100].message).toContain('3 more violations');
  });

  test('an answer that is no JSON is a finding, unless something else explains it', () => {
    expect(faultsOf(only(chat(['Sure!']), { schema }))).toEqual(['answer-not-json']);
    expect(faultsOf(only(chat(['{"id":'], 'length'), { schema }))).toEqual(['limit-reached']);
  });

  test('a schema that cannot be used is a finding', () => {
    expect(faultsOf(only(chat(['{}']), { schema: { $ref: '#/nowhere' } }))).toEqual(['schema-invalid']);
  });
});
