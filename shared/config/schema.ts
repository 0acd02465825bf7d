import { DIALECTS } from '../catalog/dialects';
import { AVAILABILITIES, EFFORTS } from '../protocols/capabilities';
import { ADAPTER_IDS } from '../protocols/registry';

const text = (description: string): object => ({ type: 'string', minLength: 1, description });
const effort = { enum: EFFORTS };
const record = (properties: object, required: string[] = []): object => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const dialect = { enum: DIALECTS.map(({ id }) => id), description: 'Whose API serves it.' };
const rate = (description: string): object => ({ type: 'number', minimum: 0, description });
const rates = {
  input: rate('Input that is not cached.'),
  output: rate('Output, thinking included.'),
  cacheRead: rate('Input that is read from the cache.'),
  cacheWrite: rate('Input that is written to the cache.'),
  cacheWrite1h: rate('Input that is written to a cache that lives an hour.'),
};
const REQUIRED_RATES = ['input', 'output'];

const model = record(
  {
    dialect,
    model: text('The exact id.'),
    like: text('A known model of the same dialect, whose capabilities are the starting point.'),
    adapters: {
      type: 'array',
      items: { enum: ADAPTER_IDS },
      description: 'The protocols that this entry describes. By default, all.',
    },
    thinking: {
      enum: AVAILABILITIES,
      description: '"on" and "off" can be switched, and name the default. "optional" leaves the default open.',
    },
    efforts: {
      type: 'array',
      items: effort,
      description: 'The levels that really differ. Empty for no effort control.',
    },
    defaultEffort: { ...effort, description: 'The level that applies when none is sent.' },
    aliases: {
      type: 'object',
      additionalProperties: { enum: [...EFFORTS, 'off'] },
      description: 'Efforts that run as another level.',
    },
    budget: {
      ...record({ min: { type: 'integer' }, max: { type: 'integer' } }),
      type: ['object', 'boolean'],
      description: 'The range of the thinking budget, true for any, or false for none.',
    },
    history: { enum: AVAILABILITIES, description: 'Whether the reasoning of earlier turns is read again.' },
    streamsOnly: { enum: ['always', 'thinking', false], description: 'When the model answers only as a stream.' },
    sampling: {
      enum: ['free'],
      description: '"free" lifts what the matrix says of ignored or fixed sampling and of the output limit.',
    },
    retired: {
      ...record({
        date: { type: 'string', format: 'date', description: 'The first day without it, as YYYY-MM-DD.' },
        successor: text('The id to use instead.'),
      }),
      type: ['object', 'boolean'],
      description: 'true or a date and a successor to retire the model, or false for one that is still served to you.',
    },
    serves: text('If this id is a deployment’s name or an alias: the id of the model behind it.'),
    price: {
      ...record(
        {
          ...rates,
          tiers: {
            type: 'array',
            items: record({ above: rate('The number of input tokens above which these rates apply.'), ...rates }, [
              'above',
              ...REQUIRED_RATES,
            ]),
            description: 'The rates for long prompts, in rising order.',
          },
          batch: { ...record(rates, REQUIRED_RATES), description: 'The rates of the batch API.' },
        },
        REQUIRED_RATES,
      ),
      description: 'What you pay, in US dollars for a million tokens.',
    },
  },
  ['dialect', 'model'],
);

export const workspaceSchema = (ruleCodes: readonly string[]): object => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'LLM Dialect workspace file',
  ...record({
    $schema: { type: 'string' },
    models: { type: 'array', items: model, description: 'Adds models to the matrix, or corrects them.' },
    gateways: {
      type: 'array',
      items: record({ url: text('The start of the gateway’s URLs.'), dialect }, ['url', 'dialect']),
      description: 'Private URLs, and the dialect that each speaks.',
    },
    rules: {
      ...record(Object.fromEntries(ruleCodes.map((code) => [code, { enum: ['error', 'warning', 'info', 'off'] }]))),
      description: 'A severity for each rule.',
    },
    ignore: { type: 'array', items: text('A pattern, as in .gitignore.'), description: 'Paths that are not checked.' },
  }),
});
