// A case is one request with `twin(faulty, clean)` where its two versions differ.

class Twin {
  constructor(
    readonly faulty: unknown,
    readonly clean: unknown,
  ) {}
}

/** Without a clean value, the clean request lacks the key or the item. */
export const twin = (faulty: unknown, clean?: unknown) => new Twin(faulty, clean);

export interface Case {
  url: string;
  id: string;
  severity: string;
  request(version: 'faulty' | 'clean'): string;
}

type Row = [id: string, severity: 'error' | 'warning' | 'info', fields: object, header?: Twin];

/** Cases for one URL. Each names its constraint, and adds its fields to `base`. */
export const casesAt = (url: string, base: object, ...rows: Row[]): Case[] =>
  rows.map(([id, severity, fields, header]) => ({
    url,
    id,
    severity,
    request(version) {
      const pick = (value: unknown) => (value instanceof Twin ? value[version] : value);
      const body = JSON.stringify({ ...base, ...fields }, (_, each) => {
        const value = pick(each);
        return Array.isArray(value) ? value.filter((item) => pick(item) !== undefined) : value;
      });
      const version2023 = id === 'version-header' ? [] : ['anthropic-version: 2023-06-01'];
      return [`POST ${url}`, 'x-api-key: key', ...version2023, pick(header) ?? [], '', body].flat().join('\n');
    },
  }));

export const times = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n));
/** One item past the limit, and just at it. */
export const pastLimit = (limit: number, make: (n: number) => unknown) =>
  twin(times(limit + 1, make), times(limit, make));

export const STRING = { type: 'string' };
export const closed = (properties: object, rest: object = {}) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...rest,
});
/** A schema with this one property. */
export const withPort = (port: unknown) => ({ type: 'object', properties: { port } });

export const user = { role: 'user', content: 'When is the next ferry?' };
export const assistant = { role: 'assistant', content: 'At noon.' };
export const chat = (model: string) => ({ model, messages: [user] });
export const turns = (...messages: unknown[]) => ({ messages });
export const asks = (part: unknown) => turns({ role: 'user', content: [{ type: 'text', text: 'And this?' }, part] });
export const tool = (fields: object = {}) => ({
  type: 'function',
  function: { name: 'book', parameters: withPort(STRING), ...fields },
});
export const withTool = (fields: object) => ({ tools: [tool(fields)] });
export const loop = (id: unknown, args: unknown = '{}') => [
  user,
  { role: 'assistant', tool_calls: [{ id, type: 'function', function: { name: 'book', arguments: args } }] },
  { role: 'tool', tool_call_id: id, content: 'Done.' },
];
export const image = (url: unknown = 'https://example.com/pier.png') => ({ type: 'image_url', image_url: { url } });
export const AUDIO = { type: 'input_audio', input_audio: { data: 'AAAA', format: 'wav' } };
export const JSON_SCHEMA = { type: 'json_schema', json_schema: { name: 'trip', schema: closed({}) } };
