import type { CallSite, Layer } from '../../calls/call-site';
import { wireLayer } from '../../calls/call-site';
import { CONFIG_BINDINGS, schemaOf } from '../../calls/settings';
import type { Binding } from '../../protocols/binding';
import { asAdapterId } from '../../protocols/registry';
import type { Extractor } from '../extractor';
import { key } from '../keywords';
import { configCallSite } from '../provider-config';
import { CHAT, hostOf } from './providers';

const SPEECH_BLOCKS = ['asr', 'tts'];

// Its Go structs write an unset option as "" or 0.
const BINDINGS = CONFIG_BINDINGS.map(
  (binding): Binding => ({
    ...binding,
    path: binding.setting === 'max_tokens' ? ['max_output_tokens'] : binding.path,
    also: [...(binding.also ?? []), [schemaOf(binding).type === 'integer' ? 0 : '', 'default']],
  }),
);

export const orion: Extractor = {
  id: 'orion-x',
  languages: ['json', 'yaml'],
  keywords: [[key('openai'), key('type'), key('model')]],
  object(block, { matrix }): CallSite[] | undefined {
    const type = block.find('type');
    const root = type && block.get('openai');
    if (!type || !root?.get('model')) return undefined;
    if (SPEECH_BLOCKS.includes(block.key)) return [];
    const adapter = type.text === 'openai' ? CHAT : asAdapterId(type.text);
    if (!adapter || (type.text === 'openai' && block.key !== 'llm' && !root.find('dialect'))) return undefined;
    const config = configCallSite(root);
    // `options` are raw fields on every adapter, and `extra_fields` are read on Chat alone.
    const raw = [wireLayer(root, 'options'), ...(adapter === CHAT ? config.layers.slice(1) : [])];
    const stated = config.dialect?.value === '' ? undefined : config.dialect;
    return [
      {
        ...config,
        isThirdParty: true,
        // It gives Claude a budget of its own.
        addsOptions: adapter === 'anthropic-messages',
        adapter: { value: adapter, at: type },
        // Behind a gateway that we do not know, only the block's keys and types are checked.
        dialect: stated ?? hostOf(root.get('base_url'), undefined, matrix) ?? {},
        layers: [{ ...(config.layers[0] as Layer), bindings: () => BINDINGS }, ...raw],
      },
    ];
  },
};
