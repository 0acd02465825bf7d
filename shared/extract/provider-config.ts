import { type CallSite, named, wireLayer } from '../calls/call-site';
import { configBindingsFor, EXTRA_KEY } from '../calls/settings';
import { isOwnFile } from '../config/file-names';
import { ADAPTER_IDS, asAdapterId, PROTOCOLS } from '../protocols/registry';
import type { NodePath } from '../syntax/node-path';
import type { Extractor } from './extractor';
import { key, word } from './keywords';

const NEVER = (): boolean => false;

const hasConversation = (object: NodePath): boolean =>
  ADAPTER_IDS.some((id) => object.find(PROTOCOLS[id].request.conversation.key));

export function configCallSite(root: NodePath, isOnlyConfig = false): CallSite {
  const url = root.get('base_url');
  return {
    kind: 'config',
    root,
    adapter: named(root.get('adapter')),
    dialect: named(root.get('dialect')),
    model: named(root.get('model')),
    url: url?.text === '' ? undefined : named(url),
    layers: [
      { base: root, path: [], bindings: configBindingsFor, isProviderConfig: true, passesOn: NEVER },
      wireLayer(root, EXTRA_KEY),
    ],
    isOnlyConfig,
    isStrict: root.get('strict')?.scalar === true,
  };
}

export const providerConfig: Extractor = {
  id: 'provider-config',
  languages: ['json', 'yaml'],
  keywords: [
    [(_, { filename }) => isOwnFile(filename)],
    [key('adapter'), word(...ADAPTER_IDS)],
    [key('dialect'), (text, { matrix }) => matrix.dialects.some(({ id }) => text.includes(id))],
  ],
  object(object, { filename, matrix, isBeingWritten }): CallSite[] | undefined {
    const [adapter, dialect] = [object.find('adapter'), object.find('dialect')];
    const isOwn = isOwnFile(filename);
    // A new config may start with its model. A request has one too, beside its conversation.
    const isStarted = isBeingWritten && isOwn && object.find('model')?.isObject === false && !hasConversation(object);
    if (!adapter && !dialect && !isStarted) return undefined;
    // A normalized response names its adapter and model too.
    if (object.find('is_finished')) return [];
    const model = object.get('model');
    const isNamed = asAdapterId(adapter?.text) !== undefined || matrix.dialect(dialect?.text) !== undefined;
    const isModel = model && model.node.kind !== 'object' && model.node.kind !== 'array';
    const isConfig = isOwn ? model || isBeingWritten : isNamed && (isModel || isBeingWritten);
    if (!isConfig) return undefined;
    const site = configCallSite(object, isOwn);
    const maker = adapter || dialect || site.url ? undefined : matrix.makerOf(site.model?.value ?? '');
    return [maker ? { ...site, dialect: { value: maker.id } } : site];
  },
};
