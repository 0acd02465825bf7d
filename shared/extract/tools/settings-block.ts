// Any application's block of settings: a model, a known host, and options under their usual names.
import { foldCase } from '../../base/did-you-mean';
import { defineMessages } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import { adaptersOf, mainAdapterOf } from '../../catalog/matrix';
import type { Dialect } from '../../catalog/types';
import { isBelow } from '../../catalog/url';
import { EFFORTS } from '../../protocols/capabilities';
import { type AdapterId, endpointAt } from '../../protocols/registry';
import type { NodePath } from '../../syntax/node-path';
import type { Extractor } from '../extractor';
import { fileKindOf } from '../ids/file-kinds';
import { ProviderNames } from '../ids/providers';
import { keyInAnyCase, option } from '../keywords';
import { geminiNames, type OptionTable, sameNames } from '../option-tables';
import { hostSetting, modelSetting, settingsCallSite } from './settings-call';

const messages = defineMessages('settings-block', {
  assumesSent: 'This assumes that the application sends the option as it is written.',
});

const MODEL_KEYS = ['model', 'model_name', 'model_id'];
const URL_KEYS = ['base_url', 'api_base', 'api_base_url', 'api_url', 'endpoint', 'url'];
const PROVIDER_KEYS = ['provider', 'model_provider', 'api_type'];
const SAMPLING = 'temperature top_p presence_penalty frequency_penalty';
const LIMIT = 'max_tokens max_output_tokens max_completion_tokens';
const EFFORT = 'reasoning_effort';
const EXTRA_BODY = 'extra_body';
/** An output limit alone is often a catalogue's figure, or the size of the context. */
const TELLING_KEYS = [...SAMPLING.split(' '), EFFORT, EXTRA_BODY];
/** The record of a call has its settings too. */
const RECORD_KEYS = ['messages', 'usage', 'choices', 'response', 'output'];

const SENDS: OptionTable[] = [
  { path: EXTRA_BODY },
  {
    names: {
      ...sameNames(`${SAMPLING} ${EFFORT}`),
      ...geminiNames(SAMPLING),
      'reasoning.effort': EFFORT,
      'output_config.effort': EFFORT,
      max_tokens: LIMIT,
      max_output_tokens: LIMIT,
      'generationConfig.maxOutputTokens': LIMIT,
    },
  },
];

/** An application gives its own meaning to values such as "auto", true and -1. */
function isPlainValue({ key, scalar }: NodePath): boolean {
  if (foldCase(key) === foldCase(EFFORT)) return [...EFFORTS, 'none'].some((effort) => effort === scalar);
  return typeof scalar === 'number' && scalar >= (/tokens/i.test(key) ? 1 : 0);
}

/** A key such as `enable_thinking` may be the application's own, so whether the model thinks is not known. */
const mayChangeThinking = (at: NodePath): boolean =>
  /think|reason|kwargs|param|extra|option/i.test(at.key) && at.key !== EXTRA_BODY && !isPlainValue(at);

function adapterAt(host: Dialect, url = ''): AdapterId {
  const baseUrlOf = (adapter: AdapterId): string => host.endpoints[adapter]?.baseUrl ?? '';
  const [nearest] = adaptersOf(host)
    .filter((adapter) => baseUrlOf(adapter) && isBelow(url, baseUrlOf(adapter)))
    .sort((a, b) => baseUrlOf(b).length - baseUrlOf(a).length);
  return endpointAt(url)?.adapter ?? nearest ?? mainAdapterOf(host);
}

function memberAmong(block: NodePath, keys: readonly string[]): NodePath | undefined {
  const { members } = block;
  return keys.map(foldCase).flatMap((key) => members.filter((at) => foldCase(at.key) === key && at.scalar !== null))[0];
}

export const settingsBlock: Extractor = {
  id: 'settings-block',
  languages: ['json', 'yaml', 'toml'],
  keywords: [
    [
      option(keyInAnyCase(...TELLING_KEYS)),
      keyInAnyCase(...MODEL_KEYS),
      keyInAnyCase(...URL_KEYS, ...PROVIDER_KEYS),
      (_, { filename }) => !fileKindOf(filename).isData,
    ],
  ],
  leavesRest: true,
  object(root, { matrix, findsBareCalls }): CallSite[] | undefined {
    const model = memberAmong(root, MODEL_KEYS);
    if (!model || memberAmong(root, RECORD_KEYS)) return undefined;
    if (!findsBareCalls && !memberAmong(root, TELLING_KEYS)) return undefined;
    const url = memberAmong(root, URL_KEYS);
    const provider = ProviderNames.of(matrix).hostOf(memberAmong(root, PROVIDER_KEYS)?.name ?? '');
    const host = hostSetting(url, provider, matrix);
    if (!host) return undefined;
    const call = { root, host, model: modelSetting(model), adapter: adapterAt(host, url?.text), sends: SENDS };
    const site = settingsCallSite({ ...call, caveat: messages.assumesSent() }, matrix);
    if (!site) return undefined;
    const skips = (key: string): boolean => root.members.some((at) => at.key === key && !isPlainValue(at));
    const layers = site.layers.map((layer) => (layer.bindings ? { ...layer, skips } : layer));
    return [{ ...site, layers, addsOptions: root.members.some(mayChangeThinking) }];
  },
};
