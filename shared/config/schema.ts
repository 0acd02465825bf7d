import { defineMessages, type Message } from '../base/message';
import { DIALECTS } from '../catalog/dialects';
import { AVAILABILITIES, EFFORTS } from '../protocols/capabilities';
import { ADAPTER_IDS } from '../protocols/registry';

const messages = defineMessages('workspace-schema', {
  dialect: 'Whose API serves it.',
  input: 'Input that is not cached.',
  output: 'Output, thinking included.',
  cacheRead: 'Input that is read from the cache.',
  cacheWrite: 'Input that is written to the cache.',
  cacheWrite1h: 'Input that is written to a cache that lives an hour.',
  model: 'The exact id.',
  like: 'A known model of the same dialect, whose capabilities are the starting point.',
  adapters: 'The protocols that this entry describes. By default, all.',
  thinking: '"on" and "off" can be switched, and name the default. "optional" leaves the default open.',
  efforts: 'The levels that really differ. Empty for no effort control.',
  defaultEffort: 'The level that applies when none is sent.',
  aliases: 'Efforts that run as another level.',
  budget: 'The range of the thinking budget, true for any, or false for none.',
  history: 'Whether the reasoning of earlier turns is read again.',
  streamsOnly: 'When the model answers only as a stream.',
  sampling: '"free" lifts what the matrix says of ignored or fixed sampling and of the output limit.',
  date: 'The first day without it, as YYYY-MM-DD.',
  successor: 'The id to use instead.',
  retired: 'true or a date and a successor to retire the model, or false for one that is still served to you.',
  serves: 'If this id is a deployment’s name or an alias: the id of the model behind it.',
  above: 'The number of input tokens above which these rates apply.',
  tiers: 'The rates for long prompts, in rising order.',
  batch: 'The rates of the batch API.',
  price: 'What you pay, in US dollars for a million tokens.',
  models: 'Adds models to the matrix, or corrects them.',
  url: 'The start of the gateway’s URLs.',
  gateways: 'Private URLs, and the dialect that each speaks.',
  rules: 'A severity for each rule.',
  pattern: 'A pattern, as in .gitignore.',
  ignore: 'Paths that are not checked.',
});

const text = (description: Message): object => ({ type: 'string', minLength: 1, description });
const effort = { enum: EFFORTS };
const record = (properties: object, required: string[] = []): object => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const dialect = { enum: DIALECTS.map(({ id }) => id), description: messages.dialect() };
const rate = (description: Message): object => ({ type: 'number', minimum: 0, description });
const rates = {
  input: rate(messages.input()),
  output: rate(messages.output()),
  cacheRead: rate(messages.cacheRead()),
  cacheWrite: rate(messages.cacheWrite()),
  cacheWrite1h: rate(messages.cacheWrite1h()),
};
const REQUIRED_RATES = ['input', 'output'];

const model = record(
  {
    dialect,
    model: text(messages.model()),
    like: text(messages.like()),
    adapters: {
      type: 'array',
      items: { enum: ADAPTER_IDS },
      description: messages.adapters(),
    },
    thinking: {
      enum: AVAILABILITIES,
      description: messages.thinking(),
    },
    efforts: {
      type: 'array',
      items: effort,
      description: messages.efforts(),
    },
    defaultEffort: { ...effort, description: messages.defaultEffort() },
    aliases: {
      type: 'object',
      additionalProperties: { enum: [...EFFORTS, 'off'] },
      description: messages.aliases(),
    },
    budget: {
      ...record({ min: { type: 'integer' }, max: { type: 'integer' } }),
      type: ['object', 'boolean'],
      description: messages.budget(),
    },
    history: { enum: AVAILABILITIES, description: messages.history() },
    streamsOnly: { enum: ['always', 'thinking', false], description: messages.streamsOnly() },
    sampling: {
      enum: ['free'],
      description: messages.sampling(),
    },
    retired: {
      ...record({
        date: { type: 'string', format: 'date', description: messages.date() },
        successor: text(messages.successor()),
      }),
      type: ['object', 'boolean'],
      description: messages.retired(),
    },
    serves: text(messages.serves()),
    price: {
      ...record(
        {
          ...rates,
          tiers: {
            type: 'array',
            items: record({ above: rate(messages.above()), ...rates }, ['above', ...REQUIRED_RATES]),
            description: messages.tiers(),
          },
          batch: { ...record(rates, REQUIRED_RATES), description: messages.batch() },
        },
        REQUIRED_RATES,
      ),
      description: messages.price(),
    },
  },
  ['dialect', 'model'],
);

/** Each description is a `Message`, which is rendered when the schema is written to a file. */
export const workspaceSchema = (ruleCodes: readonly string[]): object => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'LLM Dialect workspace file',
  ...record({
    $schema: { type: 'string' },
    models: { type: 'array', items: model, description: messages.models() },
    gateways: {
      type: 'array',
      items: record({ url: text(messages.url()), dialect }, ['url', 'dialect']),
      description: messages.gateways(),
    },
    rules: {
      ...record(Object.fromEntries(ruleCodes.map((code) => [code, { enum: ['error', 'warning', 'info', 'off'] }]))),
      description: messages.rules(),
    },
    ignore: { type: 'array', items: text(messages.pattern()), description: messages.ignore() },
  }),
});
