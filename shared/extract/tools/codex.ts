// Codex's `config.toml`, and each of its profiles.
import { defineMessages } from '../../base/message';
import type { CallSite, Layer } from '../../calls/call-site';
import type { Matrix } from '../../catalog/matrix';
import type { NodePath } from '../../syntax/node-path';
import type { Extractor } from '../extractor';
import { option, word } from '../keywords';
import type { OptionTable } from '../option-tables';
import { CHAT } from './providers';
import { hostSetting, modelSetting, settingsCallSite } from './settings-call';

const messages = defineMessages('codex', {
  mayAdapt: 'Codex may drop or change the option instead, depending on its version and on the model.',
});

const EFFORT = 'model_reasoning_effort';
const PROVIDERS = 'model_providers';
const BUILT_IN = 'openai';
/** On Chat Completions, Codex sends no effort. */
const SENDS: OptionTable[] = [{ names: { 'reasoning.effort': EFFORT } }];

function callSiteOf(profile: NodePath, config: NodePath, matrix: Matrix): CallSite | undefined {
  const setting = (key: string): NodePath | undefined => profile.get(key) ?? config.get(key);
  const model = setting('model');
  const name = setting('model_provider')?.text ?? BUILT_IN;
  const provider = config.get(PROVIDERS, name);
  const baseUrl = provider ? provider.get('base_url') : config.get('openai_base_url');
  if (!model || !(profile.get('model') ?? profile.get(EFFORT))) return undefined;
  const site = settingsCallSite(
    {
      root: profile,
      model: modelSetting(model),
      host: hostSetting(baseUrl, name === BUILT_IN ? matrix.dialect(BUILT_IN) : undefined, matrix),
      adapter: provider?.get('wire_api')?.text === 'chat' ? CHAT : 'openai-responses',
      sends: SENDS,
      caveat: messages.mayAdapt(),
      baseUrl,
    },
    matrix,
  );
  if (!site || profile === config) return site;
  const inherited: Layer[] = profile.get(EFFORT)
    ? []
    : site.layers.map((layer) => ({ ...layer, base: config, sharedAt: model.span }));
  return { ...site, layers: [...site.layers, ...inherited] };
}

export const codex: Extractor = {
  id: 'codex',
  languages: ['toml'],
  keywords: [[option(word(EFFORT, PROVIDERS))]],
  leavesRest: true,
  object(config, { matrix, findsBareCalls }): CallSite[] | undefined {
    const profiles = config.parent ? [] : [config, ...(config.get('profiles')?.members ?? [])];
    const isCodex = profiles.some((profile) => profile.get(EFFORT) ?? profile.get(PROVIDERS));
    if (!isCodex && (config.parent || !findsBareCalls)) return undefined;
    return profiles.flatMap((profile) => callSiteOf(profile, config, matrix) ?? []);
  },
};
