import type { Capabilities } from '../../protocols/capabilities';
import { causes } from '../causes';
import { peer, REROUTED, table } from '../retirements/table';
import type { Dialect, Endpoint, Provenance } from '../types';

const docs: Provenance = { source: '@ai-sdk/xai 5.0.43', checked: '2027-01-02', confidence: 'peer' };

const endpoint: Endpoint = { baseUrl: 'https://api.x.ai/v1', budget: false };
const fourLevels: Capabilities = {
  thinking: 'always',
  efforts: ['low', 'medium', 'high', 'xhigh'],
  defaultEffort: 'high',
};
const threeLevels: Capabilities = { efforts: ['low', 'medium', 'high'], doubtfulEfforts: ['xhigh'] };
// https://github.com/miaoxworld/NativeTavern/issues/83
const noPenalty: Capabilities = { limits: [{ of: ['presence_penalty'], otherwise: 'refused' }] };
const rerouting = peer('https://github.com/BerriAI/litellm/pull/28788');

const fast = (model: string): string[] =>
  ['', '-reasoning', '-reasoning-latest', '-non-reasoning', '-non-reasoning-latest'].map(
    (end) => `${model}-fast${end}`,
  );

export const xai: Dialect = {
  id: 'xai',
  name: 'xAI',
  hosts: ['api.x.ai', '*.api.x.ai'],
  keyVariable: 'XAI_API_KEY',
  names: { litellm: ['xai'], continue: ['xAI'], opencode: ['xai'] },
  endpoints: { 'openai-completions': endpoint, 'openai-responses': endpoint },
  families: [
    {
      ids: ['grok-4.7'],
      ...fourLevels,
      ...docs,
    },
    { ids: ['grok-4.6'], ...fourLevels, ...noPenalty, ...docs },
    { ids: ['grok-4.5'], thinking: 'always', ...threeLevels, defaultEffort: 'high', ...noPenalty, ...docs },
    { ids: ['grok-4.3'], thinking: 'optional', ...threeLevels, ...noPenalty, ...docs },
    { ids: ['grok-4.20-reasoning', 'grok-4.20-0309-reasoning'], thinking: 'always', efforts: [], ...docs },
    {
      ids: ['grok-4.20-non-reasoning', 'grok-4.20-0309-non-reasoning'],
      thinking: 'never',
      efforts: [],
      ...noPenalty,
      ...docs,
    },
    { ids: ['grok-build-0.1'], ...rerouting },
  ],
  retirements: [
    ...table(rerouting, [
      ['2026-05-15', 'grok-3 grok-3-latest grok-4 grok-4-latest grok-4-0709', 'grok-4.3', REROUTED],
      ['2026-05-15', [...fast('grok-4'), ...fast('grok-4-1')].join(' '), 'grok-4.3', REROUTED],
      ['2026-05-15', 'grok-code-fast grok-code-fast-1 grok-code-fast-1-0825', 'grok-build-0.1', REROUTED],
    ]),
    ...table(peer('xAI’s model pages, as third parties quote them'), [
      [undefined, 'grok-2 grok-2-1212 grok-2-latest grok-2-vision grok-2-vision-1212', 'grok-4.3'],
      [undefined, 'grok-2-vision-latest', 'grok-4.3'],
    ]),
  ],
  refusals: [
    {
      message: /does not support parameter presencePenalty/,
      rule: 'refused-sampling',
      cause: causes.unsupportedPenalty(),
    },
  ],
};
